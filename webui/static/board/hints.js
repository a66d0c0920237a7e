// The rooms that the app suggests: the best three, and all the others a tap further.

import { get } from "../js/api.js";
import { el, glyph, icon } from "../js/dom.js";
import { openSheet } from "../js/sheet.js";
import { _, ngettext } from "../js/words.js";
import { sameCorners } from "./session.js";

/** The best rooms, side by side. */
export function bestRooms(session) {
  const { best, room_count: count } = session.state;
  const choose = (room) => session.choose(room.corners);
  return el(
    "section",
    { class: "hints best", "aria-label": _("Best rooms") },
    best.map((room, place) => roomButton(room, session.pick, choose, place === 0)),
    count > 0 &&
      !best.length &&
      el("p", { class: "notice warn" }, _("No room is allowed with the hearts you have left.")),
  );
}

/** A near room that would beat them all, and the way to every other. */
export function otherRooms(session) {
  const { best, tempting, room_count: count } = session.state;
  const all = { type: "button", class: "quiet small", "data-key": "all-rooms" };
  return el(
    "div",
    { class: "hints" },
    tempting && roomButton(tempting, session.pick, (room) => session.choose(room.corners)),
    count > best.length &&
      el(
        "button",
        { ...all, onclick: () => showAll(session) },
        ngettext("See the %(num)d room", "See all %(num)d rooms", count),
      ),
  );
}

/** A room with what sets its rank: its points, what else it brings, and its damage. */
function roomButton(room, pick, choose, isBest = false) {
  const badge = (tone, ...words) => el("span", { class: `badge ${tone}` }, words);
  return el(
    "button",
    {
      type: "button",
      class: room.near ? "room near" : "room",
      "aria-pressed": sameCorners(room.corners, pick.corners),
      "data-key": `room-${room.corners}`,
      onclick: () => choose(room),
    },
    el("span", { class: "visually-hidden" }, room.summary),
    el(
      "span",
      { class: "price", "aria-hidden": true },
      el("span", { class: "points" }, ngettext("%(num)d pt", "%(num)d pts", room.points)),
      room.allowed && room.damage > 0 && badge("bad", `−${room.damage}`, icon("heart")),
    ),
    el(
      "span",
      { class: "chips haul", "aria-hidden": true },
      room.haul.map(({ kind, count }) => el("span", {}, glyph(kind), count > 1 && `×${count}`)),
      !room.haul.length && el("span", { class: "muted" }, _("Empty")),
    ),
    room.allowed && el("span", { class: "extras" }, room.extras.map((words) => `+\u00a0${words} `)),
    el(
      "span",
      { class: "flags" },
      isBest && badge("good", _("Best")),
      !room.allowed && badge("bad", _("Not allowed")),
      room.near && badge("bad", _("Not legal: a pillar touches its wall")),
      room.close && !room.near && badge("warn", _("Close call")),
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
      get(session.address("/rooms", { start: list.children.length })),
    );
    const buttons = (rooms ?? []).map((room) => roomButton(room, session.pick, choose));
    list.append(...buttons);
    buttons[0]?.focus();
    more.hidden = list.children.length >= session.state.room_count;
  }

  await loadMore();
}
