// The picked room: whether it is legal, what it holds and costs, and how to find it on the table.

import { el, glyph, icon } from "../js/dom.js";
import { openSheet } from "../js/sheet.js";
import { _, kindName, ngettext } from "../js/words.js";
import { crop, neighbours } from "./crops.js";
import { centre } from "./geometry.js";
import { cornerName, fence, ring, wallsOf } from "./marks.js";

const CLOSE_CALL_EDGES = 3.5;
const NEIGHBOURHOOD_EDGES = 8;

/** A line that says what a tap will do now. */
export function prompt({ pick, verdict }) {
  if (pick.ability) return _("Tap any cube to add or remove a corner.");
  if (verdict || !pick.corners.length) return _("Tap three pillars to check a room.");
  return ngettext("Tap %(num)d more pillar.", "Tap %(num)d more pillars.", 3 - pick.corners.length);
}

export function ruling({ legal, allowed }) {
  if (!legal) return _("Not a legal room");
  return allowed ? _("Legal room") : _("Legal, but you may not take it");
}

export function referee(session, scene) {
  const { verdict, pick } = session;
  const ability = el("input", {
    type: "checkbox",
    checked: pick.ability,
    "data-key": "ability",
    onchange: () => session.allowAbility(ability.checked),
  });
  return el(
    "section",
    { class: "card stack verdict", "aria-label": _("This room") },
    verdict ? details(session, scene) : el("h2", {}, prompt(session)),
    el(
      "div",
      { class: "row spread" },
      el("label", { class: "check" }, ability, _("My ability allows it")),
      el(
        "button",
        {
          type: "button",
          class: "quiet small",
          "data-key": "pillars",
          onclick: () => listCorners(session, scene),
        },
        _("List the pillars"),
      ),
    ),
  );
}

function details(session, scene) {
  const { verdict } = session;
  const fine = verdict.legal && verdict.allowed;
  return [
    el("h2", { class: fine ? "good" : "bad" }, icon(fine ? "check" : "close"), ruling(verdict)),
    verdict.legal &&
      verdict.faults.length > 0 &&
      el("p", { class: "muted" }, _("Only your ability allows it:")),
    verdict.faults.map((words) =>
      el("p", { class: `notice ${verdict.legal ? "warn" : "bad"}` }, words),
    ),
    el(
      "p",
      {},
      el("strong", { class: "summary" }, verdict.summary),
      verdict.reason && el("span", { class: "muted" }, verdict.reason),
    ),
    fine && cost(verdict),
    verdict.close_calls.map((call) => closeCall(call, session, scene)),
    verdict.legal && [cornerCrops(session, scene), pickUp(verdict)],
  ];
}

function cost({ hearts_left: hearts, spend: { shields, potions } }) {
  return el(
    "ul",
    { class: "chips" },
    el("li", {}, icon("heart"), ngettext("%(num)d heart left", "%(num)d hearts left", hearts)),
    shields > 0 &&
      el(
        "li",
        {},
        glyph("shield"),
        ngettext("Discard %(num)d shield", "Discard %(num)d shields", shields),
      ),
    potions > 0 &&
      el(
        "li",
        {},
        glyph("potion"),
        ngettext("Drink %(num)d potion", "Drink %(num)d potions", potions),
      ),
  );
}

function closeCall({ id, inside }, session, scene) {
  const cube = scene.state.cubes[id];
  const side = (words, value) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name: `call-${id}`,
        checked: inside === value,
        "data-key": `call-${id}-${value}`,
        onchange: () => session.overrule(id),
      }),
      el("span", {}, words),
    );
  return el(
    "div",
    { class: "beside-crop close-call" },
    crop(
      scene,
      centre(cube),
      CLOSE_CALL_EDGES,
      wallsOf(session.verdict),
      fence(cube.footprint, "footprint"),
    ),
    el(
      "fieldset",
      { class: "segments" },
      el(
        "legend",
        {},
        glyph(cube.kind),
        " ",
        _("Close call: %(kind)s", { kind: kindName(cube.kind) }),
      ),
      side(_("Inside"), true),
      side(_("Outside"), false),
    ),
  );
}

function cornerCrops({ verdict, pick }, scene) {
  const crops = pick.corners.map((id, index) => {
    const at = centre(scene.state.cubes[id]);
    const around = neighbours(scene, at, NEIGHBOURHOOD_EDGES);
    return crop(
      scene,
      at,
      NEIGHBOURHOOD_EDGES,
      wallsOf(verdict),
      around,
      ring(at, "corner", cornerName(index)),
    );
  });
  return el(
    "div",
    { class: "part" },
    el("h3", {}, _("Find these corners")),
    el("div", { class: "corners" }, crops),
  );
}

export function pickUp({ haul }) {
  if (!haul.length) return null;
  const items = haul.map(({ kind, words }) => el("li", {}, glyph(kind), words));
  return el(
    "div",
    { class: "part" },
    el("h3", {}, _("Pick up")),
    el("ul", { class: "chips", "aria-label": _("Pick up") }, items),
  );
}

/** Corners chosen from enlarged crops, for those who cannot or would rather not aim. */
function listCorners(session, scene) {
  const buttons = session.candidates.map((cube, index) => {
    const at = centre(cube);
    return el(
      "button",
      { type: "button", "aria-pressed": false, onclick: () => toggle(cube) },
      crop(
        scene,
        at,
        NEIGHBOURHOOD_EDGES,
        neighbours(scene, at, NEIGHBOURHOOD_EDGES),
        ring(at, "corner"),
      ),
      `${kindName(cube.kind)} ${index + 1}`,
    );
  });
  const sheet = openSheet(_("Choose the corners"), el("div", { class: "gallery" }, buttons));

  function markChosen() {
    session.candidates.forEach(({ id }, index) => {
      buttons[index]?.setAttribute("aria-pressed", session.pick.corners.includes(id));
    });
  }

  function toggle({ id }) {
    session.tapCorner(id);
    markChosen();
    if (session.pick.corners.length === 3 && !session.pick.ability) sheet.close();
  }

  if (!session.verdict || session.pick.ability) markChosen();
}
