// The second step of calibrating: a name for each cube.

import { toast } from "../js/notify.js";
import { _ } from "../js/words.js";

const form = document.getElementById("names");

// The address holds the names, so that they are still there on coming back from the verdict.
form?.addEventListener("change", ({ target }) => {
  const query = new URLSearchParams(location.search);
  query.set(target.name, target.value);
  history.replaceState(null, "", `?${query}`);
});

form?.addEventListener("submit", (event) => {
  if ([...form.querySelectorAll("select")].some((select) => select.value)) return;
  event.preventDefault();
  toast(_("Name at least one cube."));
});
