// The board outside a game: with hearts and gem values in place of a hero, or settling an argument.

import { mountBoard } from "../board/board.js";
import { send } from "../js/api.js";
import { attempt } from "../js/notify.js";

/** Mount the page's board, with any more `options` for `mountBoard`. */
export function mountScanBoard(options = {}) {
  const host = document.querySelector("[data-board]");
  const form = document.getElementById("settings");
  const forget = document.getElementById("forget");
  const board = mountBoard(host.querySelector(".board"), {
    url: host.dataset.board,
    settling: "settling" in host.dataset,
    ...options,
  });
  let saved = Promise.resolve();

  function save() {
    if (!form.reportValidity()) return;
    // One at a time, so that the last of several quick taps is the one that stays.
    saved = saved.then(() =>
      attempt(async () => {
        const settings = Object.fromEntries(new FormData(form));
        await send("PUT", form.action, settings);
        for (const chip of document.querySelectorAll("[data-shows]"))
          chip.textContent = settings[chip.dataset.shows];
        await board.refresh();
      }),
    );
  }

  form?.addEventListener("change", save);
  form?.addEventListener("submit", (event) => event.preventDefault());

  forget?.addEventListener("click", () =>
    attempt(async () => {
      await send("DELETE", forget.dataset.url);
      location.assign("/");
    }),
  );
  return board;
}
