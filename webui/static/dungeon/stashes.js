// Scoring stashes from a photo. The server groups and counts; the answers live in the address.

import { mountBoard } from "../board/board.js";
import { revisit } from "../games/follow.js";

const tally = () => document.getElementById("tally");
let board = null;
let host = null;

function recount(...more) {
  const answers = [...new FormData(tally())].filter(([name, value]) => value || name.endsWith("-points"));
  revisit(new URLSearchParams([...answers, ...more]));
}

function markStashes() {
  const stashes = [...tally().querySelectorAll(".stash")];
  board.mark(stashes.map(({ dataset }) => ({ label: dataset.label, cubes: JSON.parse(dataset.cubes) })));
}

function onChange({ photo }) {
  if (!photo) return;
  if (tally().dataset.photo === `${photo.id}.${photo.revision}`) markStashes();
  else recount();
}

function follow() {
  if (host?.isConnected) return markStashes();
  host = document.getElementById("stash-photo");
  board = mountBoard(host.querySelector(".board"), { url: host.dataset.board, onChange });
}

document.addEventListener("change", ({ target }) => {
  if (tally().contains(target)) recount();
});
document.addEventListener("click", ({ target }) => {
  const dismissal = target.closest("[data-dismiss]")?.dataset.dismiss;
  if (dismissal) recount([dismissal, "yes"]);
});
document.addEventListener("game:updated", follow);
follow();
