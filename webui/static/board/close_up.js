// Is this cube in the room? One cube enlarged, with the wall drawn through the picture.

import { el, glyph, redraw } from "../js/dom.js";
import { openSheet } from "../js/sheet.js";
import { _, kindName } from "../js/words.js";
import { crop } from "./crops.js";
import { showCube } from "./cubes.js";
import { centre, distanceToSides } from "./geometry.js";
import { fence, wallsOf } from "./marks.js";

const LEAST_EDGES = 3.5;

/** The cube's footprint, with enough round it to show the nearest wall. */
export function againstWall(scene, cube, verdict) {
  const toWall = distanceToSides(centre(cube), verdict.walls) / scene.edge;
  const edges = Math.max(LEAST_EDGES, 2 * toWall + 2);
  return crop(scene, centre(cube), edges, wallsOf(verdict), fence(cube.footprint, "footprint"));
}

/** Inside or outside, for the players to say. `onCall` makes the call. */
export function sides(legend, { id, inside }, name, onCall) {
  const side = (words, value) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name: `${name}-${id}`,
        checked: inside === value,
        "data-key": `${name}-${id}-${value}`,
        onchange: onCall,
      }),
      el("span", {}, words),
    );
  return el(
    "fieldset",
    { class: "segments" },
    el("legend", {}, legend),
    side(_("Inside"), true),
    side(_("Outside"), false),
  );
}

export function showCloseUp(session, scene, cube) {
  const ruling = el("div", { class: "stack close-up" });
  const instead = (words, action) => {
    const onclick = () => {
      sheet.close();
      action();
    };
    return el("button", { type: "button", class: "quiet small", onclick }, words);
  };

  async function overrule() {
    await session.overrule(cube.id);
    if (session.verdict) draw();
    else sheet.close();
  }

  function draw() {
    const { verdict, pick, choice } = session;
    const call = verdict.close_calls.find(({ id }) => id === cube.id);
    const inside = [...verdict.cubes, ...verdict.blockers].includes(cube.id);
    const [tone, word] = inside ? ["good", _("IN")] : ["bad", _("OUT")];
    const doubt = choice.overruled.includes(cube.id)
      ? _("That is your call; the photo leans the other way.")
      : _("Only just: too close for a photo to be sure. Look at the table, and make the call.");
    redraw(
      ruling,
      pick.corners.includes(cube.id)
        ? el("p", { class: "cube-name" }, _("It is a corner of the room."))
        : el("p", { class: `ruling ${call ? "warn" : tone}`, role: "status" }, word),
      againstWall(scene, cube, verdict),
      call && sides(doubt, call, "close-up", overrule),
    );
  }

  draw();
  const sheet = openSheet(
    _("In or out?"),
    ruling,
    el(
      "div",
      { class: "row spread" },
      el("span", {}, glyph(cube.kind), " ", kindName(cube.kind)),
      cube.kind === "pillar" && instead(_("Start a room here"), () => session.tapCorner(cube.id)),
      instead(cube.maybe ? _("Is this a cube?") : _("Misread?"), () =>
        showCube(session, scene, cube),
      ),
    ),
  );
}
