// Sends a photo of stashes or chests, and shows the board on which its cubes are fixed.

import { mountBoard } from "../board/board.js";
import { refresh } from "../games/follow.js";
import { attempt } from "../js/notify.js";
import { connectPicker } from "../js/picker.js";

const connected = new WeakSet();
let board = null;

function markStashes() {
  const stashes = [...document.querySelectorAll("[data-cubes]")];
  board?.mark(stashes.map(({ dataset }) => ({ label: dataset.label, cubes: JSON.parse(dataset.cubes) })));
}

function mount(host) {
  let revision = null;
  function onChange({ photo }) {
    // A fix changes what the stashes hold, and the server counts them.
    if (revision !== null && revision !== photo?.revision) attempt(refresh);
    else markStashes();
    revision = photo?.revision;
  }
  board = mountBoard(host.querySelector(".board"), { url: host.dataset.board, stashes: true, onChange });
}

function connect(camera) {
  connectPicker(camera.querySelector(".picker"), camera.dataset.send, ({ next }) => location.assign(next));
}

function follow() {
  for (const [id, start] of [["stash-photo", mount], ["camera", connect]]) {
    const element = document.getElementById(id);
    if (!element || connected.has(element)) continue;
    connected.add(element);
    start(element);
  }
}

document.addEventListener("game:updated", () => {
  follow();
  markStashes();
});
follow();

// Safari keeps a page for Back, with totals that a later photo may have changed.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
