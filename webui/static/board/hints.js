// The rooms that the app suggests: the best three, and all the others a tap further.

import { get } from "../js/api.js";
import { el, glyph, icon } from "../js/dom.js";
import { openSheet } from "../js/sheet.js";
import { _, ngettext } from "../js/words.js";

const sameCorners = (a, b) => a.length === b.length && a.every((id) => b.includes(id));

/** Whether the player is busy with a room of their own rather than one of the hints. */
export function isOwnPick({ state, pick }) {
  return (
    pick.corners.length > 0 && !state.best.some((room) => sameCorners(room.corners, pick.corners))
  );
}

export function hints(session) {
  const { best, tempting, room_count: count } = session.state;
  const choose = (room) => session.choose(room.corners);
  return el(
    "section",
    { class: "hints", "aria-label": _("Best rooms") },
    best.map((room, place) => roomButton(room, session.pick, choose, place === 0)),
    best.some((room, place) => room.points > best[place - 1]?.points) &&
      el("small", { class: "muted" }, _("The order also counts chests, keys and hearts.")),
    tempting && roomButton(tempting, session.pick, choose),
    count > 0 &&
      !best.length &&
      el("p", { class: "notice warn" }, _("No room is allowed with the hearts you have left.")),
    count > best.length &&
      el(
        "button",
        {
          type: "button",
          class: "quiet small",
          "data-key": "all-rooms",
          onclick: () => showAll(session),
        },
        ngettext("See the %(num)d room", "See all %(num)d rooms", count),
      ),
  );
}

/** The best room says so: chests, keys and hearts may put it above one with more points. */
function roomButton(room, pick, choose, isBest = false) {
  return el(
    "button",
    {
      type: "button",
      class: "room",
      "aria-pressed": sameCorners(room.corners, pick.corners),
      "data-key": `room-${room.corners}`,
      onclick: () => choose(room),
    },
    el("span", { class: "visually-hidden" }, room.summary),
    el(
      "span",
      { class: "chips" },
      room.haul.map(({ kind, count }) =>
        el("span", { "aria-hidden": true }, glyph(kind), count > 1 && `×${count}`),
      ),
      !room.haul.length && el("span", { class: "muted", "aria-hidden": true }, _("Empty")),
      isBest && el("span", { class: "badge good" }, _("Best")),
      room.close && el("span", { class: "badge warn" }, _("Close call")),
    ),
    !room.allowed && el("span", { class: "badge bad" }, _("Not allowed")),
    el(
      "span",
      { class: "price", "aria-hidden": true },
      el("span", { class: "points" }, ngettext("%(num)d pt", "%(num)d pts", room.points)),
      room.allowed &&
        room.damage > 0 &&
        el("span", { class: "badge bad" }, `−${room.damage}`, icon("heart")),
    ),
  );
}

async function showAll(session) {
  const list = el("div", { class: "hints" });
  const more = el("button", { type: "button", onclick: loadMore }, _("Show more"));
  const sheet = openSheet(_("All rooms"), list, more);

  function choose(room) {
    sheet.close();
    session.choose(room.corners);
  }

  async function loadMore() {
    more.hidden = true;
    const rooms = await session.act(() =>
      get(`${session.url}/rooms?start=${list.children.length}`),
    );
    const buttons = (rooms ?? []).map((room) => roomButton(room, session.pick, choose));
    list.append(...buttons);
    buttons[0]?.focus();
    more.hidden = list.children.length >= session.state.room_count;
  }

  await loadMore();
}
