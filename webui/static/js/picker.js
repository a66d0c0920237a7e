// "Take a photo" and "Choose a photo": the script of the `picker` macro.

import { Refusal, upload } from "./api.js";
import { announce } from "./notify.js";
import { shrunk } from "./shrink.js";
import { _ } from "./words.js";

const MEGABYTE = 1_000_000;
const TOO_LARGE = 413;

/** Spare the player a long upload that the server would refuse at its end. */
function checkSize(file, bytes) {
  if (file.size <= bytes) return;
  const limit = bytes / MEGABYTE;
  const words = _("The file is over the limit of %(limit)d MB. Choose a smaller one.", { limit });
  throw new Refusal(words, TOO_LARGE);
}

/**
 * Post the chosen photo to `url`, with progress, and pass the answer to `onDone`.
 * Returns a function that does the same for any FormData, optionally at another address.
 */
export function connectPicker(picker, url, onDone) {
  const progress = picker.querySelector(".picker-progress");
  const [stage, bar] = progress.children;
  const refusal = picker.querySelector(".notice");

  function show(share) {
    const words = share < 1 ? _("Sending the photo…") : _("Reading the cubes…");
    if (stage.textContent !== words) announce(words);
    stage.textContent = words;
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }

  function setBusy(busy) {
    picker.setAttribute("aria-busy", busy);
    progress.hidden = !busy;
    makeRoom();
  }

  function refuse(words) {
    refusal.hidden = !words;
    refusal.textContent = words;
    makeRoom();
  }

  function makeRoom() {
    picker.parentElement.classList.toggle("speaking", !(progress.hidden && refusal.hidden));
  }

  async function submit(form, to = url) {
    if (!progress.hidden) return;
    refuse("");
    show(0);
    setBusy(true);
    try {
      const file = form.get("photo");
      if (file) {
        checkSize(file, Number(picker.dataset.limit));
        form.set("photo", await shrunk(file), file.name);
      }
      await onDone(await upload(to, form, show));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
    } finally {
      setBusy(false);
    }
  }

  function sendChosen(input) {
    if (!input.files.length) return;
    const form = new FormData();
    form.append("photo", input.files[0]);
    input.value = ""; // or choosing the same file again would do nothing
    submit(form);
  }

  for (const input of picker.querySelectorAll("input")) {
    input.addEventListener("change", () => sendChosen(input));
    sendChosen(input); // some browsers show the page before this script has come
  }
  // A refusal covers part of the photo before it, so it goes once the player has moved on.
  picker.closest(".board")?.addEventListener("click", ({ target }) => {
    if (!picker.contains(target)) refuse("");
  });
  return submit;
}
