// The first step of calibrating: what will be in the photo, and then the photo.

import { connectPicker } from "../js/picker.js";

const form = document.getElementById("start");

form.addEventListener("change", () => {
  for (const part of form.querySelectorAll("[data-for]")) part.hidden = part.dataset.for !== form.elements.start.value;
  // Android may reload the page when the camera closes.
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
});

connectPicker(document.querySelector(".picker"), form.dataset.photos, () => form.submit());
