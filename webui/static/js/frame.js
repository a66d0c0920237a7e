// What every page has: the menu and the choice of theme.

const root = document.documentElement;
const menu = document.querySelector(".site-menu");

if (localStorage.theme) root.dataset.theme = localStorage.theme;

document.getElementById("switch-theme").addEventListener("click", () => {
  const dark = getComputedStyle(root).colorScheme === "dark";
  localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
});

document.getElementById("go-back")?.addEventListener("click", () => history.back());

document.addEventListener("click", ({ target }) => {
  if (!menu.contains(target)) menu.open = false;
});

menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
