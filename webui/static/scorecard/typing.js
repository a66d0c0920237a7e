// Names and numbers are saved at each pause in typing, so that totals follow and none is lost.

const PAUSE_MS = 400;
let pause = null;

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-as-typed]")) return;
  clearTimeout(pause);
  pause = setTimeout(() => target.dispatchEvent(new Event("change", { bubbles: true })), PAUSE_MS);
});
document.addEventListener("change", () => clearTimeout(pause));
