// What every page has: the menu, the choice of theme, and the buttons of steppers.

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

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  const stepped = Number(input.value) + Number(button.dataset.step);
  input.value = Math.min(Math.max(stepped, input.min), input.max);
  input.dispatchEvent(new Event("change", { bubbles: true }));
});

menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});
