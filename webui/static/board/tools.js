// What a tap on the photo does. Each tool has a prompt, a response to taps and a panel.

import { el, glyph, icon } from "../js/dom.js";
import { _, kindName } from "../js/words.js";
import { addCube, showCube, showCubes } from "./cubes.js";
import { distance, nearest } from "./geometry.js";
import { hints, isOwnPick } from "./hints.js";
import { prompt, referee } from "./referee.js";

const MAX_TRACE_POINTS = 200;

function button(key, picture, words, onclick, attributes = {}) {
  return el(
    "button",
    { type: "button", "data-key": key, onclick, ...attributes },
    picture && icon(picture),
    words,
  );
}

/** `board` gives `session`, `scene()`, `use(tool)` and `draw()`. */
export function roomTool({ session, scene }) {
  return {
    tab: "rooms",
    prompt: () => prompt(session),
    tap(point) {
      const corner = nearest(session.candidates, point);
      if (corner) session.tapCorner(corner.id);
    },
    panel() {
      const parts = [session.state.hints && hints(session), referee(session, scene())];
      return isOwnPick(session) ? parts.reverse() : parts;
    },
  };
}

export function cubeTool(board) {
  const { session, scene, use } = board;

  function tally(title, picture, cubes) {
    if (!cubes.length) return null;
    const show = () => showCubes(session, scene(), title, cubes);
    return el(
      "button",
      { type: "button", "data-key": title, onclick: show },
      picture,
      title,
      el("span", { class: "badge" }, cubes.length),
    );
  }

  function panel() {
    const { cubes, sizes, editable } = session.state;
    const { inPlay } = session;
    const leftOut = cubes.filter((cube) => cube.left_out);
    const restore = () => session.fix({ type: "restore", cubes: leftOut.map(({ id }) => id) });
    return [
      editable &&
        el(
          "div",
          { class: "options" },
          button("add", "plus", _("Add a cube"), () => use(addTool(board))),
          button("outline", "outline", _("Outline"), () => use(outlineTool(board))),
        ),
      el(
        "div",
        { class: "tallies", role: "group", "aria-label": _("Cubes by kind") },
        [...Object.keys(sizes), "unknown"].map((kind) =>
          tally(
            kindName(kind),
            glyph(kind),
            inPlay.filter((cube) => cube.kind === kind),
          ),
        ),
        tally(
          _("Not sure"),
          icon("warning"),
          inPlay.filter((cube) => cube.unsure),
        ),
        tally(_("Left out"), icon("close"), leftOut),
      ),
      editable &&
        leftOut.length > 0 &&
        button("restore", "undo", _("Bring back all that are left out"), restore, {
          class: "quiet",
        }),
    ];
  }

  return {
    tab: "cubes",
    prompt: () =>
      session.state.editable
        ? _("Tap any cube to name it or fix it.")
        : _("Tap any cube to name it."),
    tap(point) {
      const cube = nearest(session.state.cubes, point);
      if (cube) showCube(session, scene(), cube);
    },
    panel,
  };
}

function addTool(board) {
  const done = () => board.use(cubeTool(board));
  return {
    tab: "cubes",
    aims: true,
    prompt: () => _("Tap where the missed cube lies."),
    tap(point) {
      done();
      addCube(board.session, board.scene(), point);
    },
    panel: () => button("cancel", null, _("Cancel"), done),
  };
}

function outlineTool(board) {
  const { session, scene } = board;
  const done = () => board.use(cubeTool(board));
  let trace = [];

  function extend(point) {
    if (trace.length && distance(trace.at(-1), point) < scene().edge) return;
    if (trace.length === MAX_TRACE_POINTS) trace = trace.filter((_point, index) => index % 2 === 0);
    trace.push(point);
    board.draw();
  }

  function finisher(type, words, attributes) {
    const finish = async () => (await session.fix({ type, points: trace })) && done();
    return button(type, null, words, finish, { disabled: trace.length < 3, ...attributes });
  }

  return {
    tab: "cubes",
    aims: true,
    prompt: () => _("Draw or tap round the dungeon, or round a stash."),
    tap: extend,
    extend,
    trace: () => trace,
    panel: () => [
      el(
        "div",
        { class: "options" },
        finisher("outline", _("This is the dungeon"), { class: "primary" }),
        finisher("dismiss_within", _("Dismiss these")),
      ),
      button("cancel", null, _("Cancel"), done),
    ],
  };
}
