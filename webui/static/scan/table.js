// The board outside a game, with hearts and gem values in place of a hero.

import { mountBoard } from "../board/board.js";
import { send } from "../js/api.js";
import { attempt } from "../js/notify.js";

const form = document.getElementById("settings");
const forget = document.getElementById("forget");
const board = mountBoard(document.querySelector(".board"), { url: form.dataset.board });
let saved = Promise.resolve();

function summarise() {
  for (const place of document.querySelectorAll("[data-shows]")) {
    place.textContent = form.elements[place.dataset.shows].value;
  }
}

function save() {
  if (!form.reportValidity()) return;
  summarise();
  // One at a time, so that the last of several quick taps is the one that stays.
  saved = saved.then(() =>
    attempt(async () => {
      await send("PUT", form.action, Object.fromEntries(new FormData(form)));
      await board.refresh();
    }),
  );
}

form.addEventListener("change", save);
form.addEventListener("submit", (event) => event.preventDefault());

forget.addEventListener("click", () =>
  attempt(async () => {
    await send("DELETE", forget.dataset.url);
    location.assign("/");
  }),
);

summarise();
