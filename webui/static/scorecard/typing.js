// Names and numbers are saved at each pause in typing, so that totals follow and none is lost.

import "../games/follow.js";

const PAUSE_MS = 400;
let typedIn = null;
let pause = null;

const save = (field) => field?.dispatchEvent(new Event("change", { bubbles: true }));
const commit = () => save(typedIn);

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-as-typed]")) return;
  typedIn = target;
  clearTimeout(pause);
  pause = setTimeout(commit, PAUSE_MS);
});
document.addEventListener("change", () => (typedIn = null));
// An iPhone may follow a link without first leaving the field.
document.addEventListener("click", commit, true);

// On slow Wi-Fi the fields are there before this script is.
for (const field of document.querySelectorAll("[data-as-typed]")) {
  if (field.value !== field.defaultValue) save(field);
}
