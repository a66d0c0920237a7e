// The boards on a game's page: the dungeon on a turn, and the rolled chests at the end.

import { mountBoard } from "../board/board.js";
import { submit } from "../games/follow.js";
import { showSheet } from "../js/sheet.js";
import { _, ngettext } from "../js/words.js";

/** For each host element, its board and the photo that the board last showed. */
const mounted = new WeakMap();
const stage = () => document.getElementById("now").dataset.stage;
let shownStage = stage();
/** The room that this screen is taking: the turn's number, and a picture to find it by. */
let taking = null;

function takeRoom(form, choice, board) {
  taking = { turn: Number(document.getElementById("taken").dataset.turns), card: board.reminder() };
  form.elements.choice.value = JSON.stringify(choice);
  const questions = form.querySelector("dialog");
  if (questions) showSheet(questions);
  else submit(form);
}

function readChests(host, { photo, cubes }) {
  if (!photo) return;
  const faces = cubes.filter((cube) => cube.face && !cube.left_out).map(({ face }) => face);
  const status = host.querySelector("[role=status]");
  if (faces.length !== Number(host.dataset.chests)) {
    status.textContent = ngettext(
      "This photo shows %(num)d chest. Photograph all the chests that you rolled, and no others.",
      "This photo shows %(num)d chests. Photograph all the chests that you rolled, and no others.",
      faces.length,
    );
    return;
  }
  faces.forEach((face, chest) => (host.closest("form").elements[`roll-${chest}`].value = face));
  status.textContent = _("The chests show %(faces)s.", { faces: faces.join(", ") });
}

function mount(host) {
  const form = host.querySelector("form");
  const entry = { photo: host.dataset.photo };
  entry.board = mountBoard(host.querySelector(".board"), {
    url: host.dataset.board,
    seat: host.dataset.seat,
    takeLabel: _("Take this room"),
    onTake: form && ((choice) => takeRoom(form, choice, entry.board)),
    onChange(state) {
      if (host.dataset.chests) readChests(host, state);
      else entry.photo = state.photo ? `${state.photo.id}.${state.photo.revision}` : "";
    },
  });
  mounted.set(host, entry);
}

function followBoards() {
  for (const host of document.querySelectorAll("[data-board]")) {
    const entry = mounted.get(host);
    if (!entry) mount(host);
    else if (entry.photo !== host.dataset.photo) entry.board.refresh();
  }
}

/** Taking a room ends the turn, but its cubes have still to be found and picked up. */
function remindOfRoom() {
  const place = document.getElementById("taken");
  if (taking && Number(place.dataset.turns) === taking.turn + 1) place.append(taking.card);
  taking = null;
}

document.addEventListener("click", ({ target }) => {
  target.closest("dialog :is([data-close], [type=submit])")?.closest("dialog").close();
});
document.addEventListener("game:updated", () => {
  followBoards();
  if (stage() === shownStage) return;
  shownStage = stage();
  remindOfRoom();
  // What this screen should do next is at the top, and the last step may have ended far below.
  scrollTo({ top: 0 });
});
followBoards();
