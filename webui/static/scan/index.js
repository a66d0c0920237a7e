// The first screen: a photo or a sample is read, and then the table is shown.

import { connectPicker } from "../js/picker.js";

const screen = document.querySelector(".first-screen");
const picker = screen.querySelector(".picker");
const submit = connectPicker(picker, screen.dataset.photos, (answer) =>
  location.assign(answer.page ?? screen.dataset.table),
);

for (const button of screen.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => {
    picker.scrollIntoView({ block: "nearest" });
    submit(new FormData(), button.dataset.sample);
  });
}
