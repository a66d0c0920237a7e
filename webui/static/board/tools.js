// What a tap on the photo does. Each tool has a prompt, a response to taps and a panel.

import { el, icon } from "../js/dom.js";
import { announce } from "../js/notify.js";
import { openSheet } from "../js/sheet.js";
import { _, ngettext } from "../js/words.js";
import { showCloseUp } from "./close_up.js";
import { addCube, showCube, tallies } from "./cubes.js";
import { centre, distance, nearest } from "./geometry.js";
import { bestRooms, otherRooms } from "./hints.js";
import { prompt, referee } from "./referee.js";

const MAX_TRACE_POINTS = 200;
const PILLAR_PULL_EDGES = 0.5; // how much farther than another cube a pillar may be, and get the tap

function button(key, picture, words, onclick, attributes = {}) {
  return el(
    "button",
    { type: "button", "data-key": key, onclick, ...attributes },
    picture && icon(picture),
    words,
  );
}

/** The tool that a new photo starts with. `board` is what `mountBoard` shares. */
export const firstTool = (board) => (board.session.state?.judged ? roomTool : cubeTool)(board);

export function roomTool({ session, scene, settling }) {
  /** With a room on show, a tap asks about a cube, unless it is on a pillar that starts another. */
  function disputed(point, corner) {
    const { verdict, pick, inPlay } = session;
    if (!verdict || pick.ability) return null;
    const cube = nearest(inPlay, point);
    if (settling) return cube;
    const away = (each) => distance(centre(each), point) / scene().edge;
    if (!corner || away(corner) > away(cube) + PILLAR_PULL_EDGES) return cube;
    return verdict.close_calls.some(({ id }) => id === corner.id) ? corner : null;
  }

  return {
    tab: "rooms",
    prompt: () => prompt(session, settling),
    tap(point) {
      const corner = nearest(session.candidates, point);
      const cube = disputed(point, corner);
      if (cube) showCloseUp(session, scene(), cube);
      else if (corner) session.tapCorner(corner.id);
    },
    panel: () => [
      session.state.hints && bestRooms(session),
      session.state.cubes.length > 0 && referee(session, scene(), settling),
    ],
    more: () => session.state.hints && otherRooms(session),
  };
}

export function cubeTool(board) {
  const { session, scene, use } = board;

  function panel() {
    const { cubes, editable, judged, outline } = session.state;
    const leftOut = cubes.filter((cube) => cube.left_out).map(({ id }) => id);
    const restore = () => session.fix({ type: "restore", cubes: leftOut });
    const clear = () => session.fix({ type: "clear_outline" });
    const list = () => {
      const sheet = openSheet(_("Cubes by kind"), tallies(session, scene(), () => sheet.close()));
    };
    return [
      el(
        "div",
        { class: "options tools" },
        editable && [
          button("add", "plus", _("Add a cube"), () => use(addTool(board))),
          button("group", "close", _("Dismiss a group"), () => use(groupTool(board))),
          button("outline", "outline", _("Outline"), () => use(outlineTool(board))),
        ],
        // Without rooms there are no tabs, and the list would push the page's own answer down.
        !judged && button("list", "search", _("List the cubes"), list),
      ),
      editable &&
        outline.length > 0 &&
        button("clear", "undo", _("Clear the outline"), clear, { class: "quiet" }),
      judged && tallies(session, scene()),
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

function groupTool(board) {
  const { session } = board;
  return {
    tab: "cubes",
    aims: true,
    prompt: () => _("Tap a stash to leave it out, and again to bring it back."),
    async tap(point) {
      const tapped = nearest(session.state.cubes, point);
      if (!tapped) return;
      await session.fix({ type: "toggle_group", cube: tapped.id });
      const count = session.state.cubes.length - session.inPlay.length;
      announce(ngettext("%(num)d cube is left out.", "%(num)d cubes are left out.", count));
    },
    panel: () =>
      button("done", "check", _("Done"), () => board.use(firstTool(board)), { class: "primary" }),
  };
}

function outlineTool(board) {
  const { session, scene, stashes } = board;
  const done = () => board.use(cubeTool(board));
  let trace = [];

  function extend(point) {
    if (trace.length && distance(trace[trace.length - 1], point) < scene().edge) return;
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
    prompt: () =>
      stashes
        ? _("Draw or tap round the cubes to leave out.")
        : _("Draw or tap round the dungeon, or round a stash."),
    tap: extend,
    extend,
    trace: () => trace,
    panel: () => [
      el(
        "div",
        { class: "options" },
        !stashes && finisher("outline", _("This is the dungeon"), { class: "primary" }),
        finisher("dismiss_within", _("Dismiss these")),
      ),
      button("cancel", null, _("Cancel"), done),
    ],
  };
}
