// Reading a player's rolled chests from a photo.

import { mountBoard } from "../board/board.js";
import { _, ngettext } from "../js/words.js";

const mounted = new WeakSet();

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
  const { elements } = host.closest("form");
  faces.forEach((face, chest) => (elements[`seat-${host.dataset.seat}-roll-${chest}`].value = face));
  status.textContent = _("The chests show %(faces)s.", { faces: faces.join(", ") });
}

/** Only once its fold is opened, or an old photo would overwrite faces that were tapped since. */
function mountOpened() {
  for (const host of document.querySelectorAll("[open] > [data-chests]")) {
    if (mounted.has(host)) continue;
    mounted.add(host);
    mountBoard(host.querySelector(".board"), { url: host.dataset.board, onChange: (state) => readChests(host, state) });
  }
}

document.addEventListener("toggle", mountOpened, true);
document.addEventListener("game:updated", mountOpened);
mountOpened();
