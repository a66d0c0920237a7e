// What is drawn on the photo: glyphs, walls, rings and labels. All are placed in the photo's pixels.

import { svg } from "../js/dom.js";
import { bounds, centre, clamp } from "./geometry.js";

const GLYPH_PX = [16, 26]; // the least that can be told apart, and the most that is needed
const BESIDE_FROM_PX = 11; // a cube this large is worth seeing, so its glyph moves to its corner

export const cornerName = (index) => String.fromCharCode("A".charCodeAt(0) + index);

export function picture({ url, width, height }) {
  return svg("image", { href: url, width, height, preserveAspectRatio: "none" });
}

/** Keep the marks in `layer` upright and of a readable size, however the photo is shown. */
export function sizeMarks(layer, { scale, turn, edge }) {
  const cubePx = edge * scale;
  layer.style.setProperty("--unturn", `${-turn}deg`);
  layer.style.setProperty("--unscale", 1 / scale);
  layer.style.setProperty("--glyph", clamp(cubePx * 1.1, ...GLYPH_PX));
  layer.style.setProperty("--aside", `${clamp(2 * (cubePx - BESIDE_FROM_PX), 0, cubePx * 0.4)}px`);
  layer.style.setProperty("--ring", Math.max(cubePx * 0.9, 11));
}

function pinned([x, y], attributes, ...children) {
  return svg(
    "g",
    { transform: `translate(${x} ${y})`, ...attributes },
    svg("g", { class: "upright" }, children),
  );
}

/**
 * `look` is "taken" for a cube in the room, which is ringed, and "faint" for one outside it.
 * A spot that may be no cube gets a question mark, not the glyph of a guess.
 */
export function glyphMark(cube, look = "") {
  const glyph = `#glyph-${cube.maybe ? "unknown" : cube.kind}`;
  const shape = cube.left_out ? "#icon-close" : glyph;
  return pinned(
    centre(cube),
    { class: `cube ${cube.left_out ? "left-out" : look}`, "data-cube": cube.id },
    look === "taken" && ["under", "over"].map((name) => svg("circle", { class: name, r: 1 })),
    svg(
      "g",
      { class: "badge-of-cube" },
      cube.left_out && svg("circle", { r: 0.42 }),
      svg("use", { href: shape, x: -0.5, y: -0.5, width: 1, height: 1 }),
    ),
  );
}

/** `tone` is one of corner, blocker, close and doubt. */
export function ring(point, tone, label) {
  return pinned(
    point,
    { class: `ring ${tone}` },
    svg("circle", { r: 1 }),
    label && svg("text", { class: "above" }, label),
  );
}

/** A line round `points`, with a dark one beneath so that it shows on any table. */
export function fence(points, tone) {
  const shape = (name) => svg("polygon", { class: name, points: points.join(" ") });
  return svg("g", { class: `fence ${tone}` }, shape("under"), shape("over"));
}

export const wallsOf = (verdict) => fence(verdict.walls, verdict.legal ? "legal" : "illegal");

/** Everything that the main view shows. `groups` are the host page's; `trace` is being drawn. */
export function boardMarks({ state, pick, verdict, questions }, { withRoom, groups, trace, edge }) {
  const at = (id) => centre(state.cubes[id]);
  const room = withRoom ? verdict : null;
  const look = ({ id, kind }) => {
    if (!room || kind === "pillar") return "";
    return room.cubes.includes(id) ? "taken" : "faint";
  };
  return [
    state.outline.length > 0 && fence(state.outline, "outline"),
    verdict && wallsOf(verdict),
    groups.map(({ label, cubes }) => groupMark(label, cubes.map(at), edge)),
    state.cubes.map((cube) => glyphMark(cube, look(cube))),
    room?.close_calls.map(({ id }) => ring(at(id), "close")),
    room?.blockers.map((id) => ring(at(id), "blocker")),
    withRoom && pick.corners.map((id, index) => ring(at(id), "corner", cornerName(index))),
    questions.slice(0, 1).map((id) => ring(at(id), "doubt", "?")),
    trace.length > 0 && [fence(trace, "outline"), ring(trace[0], "corner")],
  ];
}

function groupMark(label, points, edge) {
  const { x, y, width, height } = bounds(points, edge * 1.3);
  const [left, right, top, bottom] = [x - width / 2, x + width / 2, y - height / 2, y + height / 2];
  return [
    fence(
      [
        [left, top],
        [right, top],
        [right, bottom],
        [left, bottom],
      ],
      "outline",
    ),
    pinned([x, top], { class: "ring" }, svg("text", {}, label)),
  ];
}
