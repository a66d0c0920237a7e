// Telling the player something in passing.

import { Refusal } from "./api.js";
import { el } from "./dom.js";

const TOAST_MS = 6000;

export function toast(words) {
  document.querySelector(".toast")?.remove();
  const note = el("p", { class: "toast", role: "alert", onclick: () => note.remove() }, words);
  // An open dialog covers everything that is not inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** Say something to screen readers only. */
export function announce(words) {
  document.getElementById("announcer").textContent = words;
}

/** Run `action`. If the server refuses, show why and give undefined. */
export async function attempt(action) {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message);
    return undefined;
  }
}
