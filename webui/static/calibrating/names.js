// The second step of calibrating: a name for each cube.

import { toast } from "../js/notify.js";
import { _ } from "../js/words.js";

const form = document.getElementById("names");

// The address holds the names, so that they are still there after a reload or in another language.
form?.addEventListener("change", ({ target }) => {
  const query = new URLSearchParams(location.search);
  query.set(target.name, new FormData(form).get(target.name) ?? "");
  history.replaceState(null, "", `?${query}`);
  target.classList.toggle("skipped", !target.value);
});

form?.addEventListener("submit", (event) => {
  if ([...form.querySelectorAll("select")].some((select) => select.value)) return;
  event.preventDefault();
  toast(_("Name at least one cube."));
});
