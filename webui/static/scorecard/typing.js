// Names and numbers are saved at each pause in typing, so that totals follow and none is lost.

const PAUSE_MS = 400;
let typedIn = null;
let pause = null;

const commit = () => typedIn?.dispatchEvent(new Event("change", { bubbles: true }));

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-as-typed]")) return;
  typedIn = target;
  clearTimeout(pause);
  pause = setTimeout(commit, PAUSE_MS);
});
document.addEventListener("change", ({ target }) => {
  // What was typed before this script came is replayed, and another field's change may come last.
  if (target === typedIn) typedIn = null;
});
// An iPhone may follow a link without first leaving the field.
document.addEventListener("click", commit, true);
