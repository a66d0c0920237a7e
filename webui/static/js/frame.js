// What every page has: the menu, the theme, steppers, and a memory for early taps.
// This is no module, so that it runs before anything is shown.

(() => {
  const root = document.documentElement;
  const menu = () => document.querySelector(".site-menu");

  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  function switchTheme() {
    const dark = getComputedStyle(root).colorScheme === "dark";
    localStorage.theme = root.dataset.theme = dark ? "light" : "dark";
  }

  function step(button) {
    const input = button.parentElement.querySelector("input");
    const stepped = Number(input.value) + Number(button.dataset.step);
    input.value = Math.min(Math.max(stepped, input.min), input.max);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** A script may have put more in the address since the link was drawn. */
  function keepAddress(link) {
    const query = new URLSearchParams(location.search);
    query.set("language", link.lang);
    link.search = query;
  }

  const actions = {
    "#switch-theme": switchTheme,
    "#go-back": () => history.back(),
    "[data-step]": step,
    ".site-menu a[lang]": keepAddress,
  };

  document.addEventListener("click", ({ target }) => {
    if (!menu().contains(target)) menu().open = false;
    for (const [selector, act] of Object.entries(actions)) {
      const control = target.closest(selector);
      if (control) act(control);
    }
  });

  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || !menu().contains(target)) return;
    menu().open = false;
    menu().querySelector("summary").focus();
  });

  // On slow Wi-Fi a page is shown before its modules have come. What is done to it meanwhile is
  // held back, and done once they have: once, as a player taps again when nothing happens.
  const early = { input: new Set(), change: new Set(), click: new Set() };

  function hold(event) {
    // A link waits only if following it would lose what has been typed.
    const held = `button, [role=button]${early.input.size ? ", a[href]" : ""}`;
    const control = event.type === "click" ? event.target.closest(held) : event.target;
    if (!control || control.matches(Object.keys(actions).join())) return;
    event.preventDefault();
    event.stopPropagation();
    early[event.type].add(control);
  }

  for (const type in early) addEventListener(type, hold, true);
  addEventListener("DOMContentLoaded", () => {
    for (const type in early) {
      removeEventListener(type, hold, true);
      const Kind = type === "click" ? MouseEvent : Event;
      for (const control of early[type]) control.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true }));
    }
  });
})();
