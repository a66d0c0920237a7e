// The board: a photo of the table with its cubes and rooms. This is the script of the `board` macro.

import { el, redraw } from "../js/dom.js";
import { announce, attempt } from "../js/notify.js";
import { connectPicker } from "../js/picker.js";
import { _, kindName } from "../js/words.js";
import { question, showCubes } from "./cubes.js";
import { cubeEdge, nearest } from "./geometry.js";
import { boardMarks } from "./marks.js";
import { pickUp, ruling } from "./referee.js";
import { Session } from "./session.js";
import { cubeTool, firstTool, roomTool } from "./tools.js";
import { Viewer } from "./viewer.js";

/**
 * Bring `element` to life, with the routes that `mount_board` put at `url`.
 *
 * `seat` is the name under which this screen remembers the player's side of the table.
 * `onTake(choice)` adds a button, labelled `takeLabel`, that takes the picked room.
 * `onChange(state)` is told of each new state from the server.
 */
export function mountBoard(element, { url, seat = "", takeLabel, onTake, onChange = () => {} }) {
  const part = (name) => element.querySelector(`[data-part="${name}"]`);
  const turnKey = `turn:${url}:${seat}`;
  const session = new Session(url, `pick:${url}:${seat}`, follow);
  const viewer = new Viewer(part("viewer"), {
    onTap: (point) => tool.tap(point),
    onCursor: (point) => announce(kindName(nearest(session.inPlay, point)?.kind) ?? ""),
  });
  const scene = () => ({ state: session.state, turn: viewer.turn, edge: cubeEdge(session.state) });
  const board = { session, scene, use, draw };
  let tool = null;
  let groups = [];
  let shown = null;
  let taking = false;

  function follow() {
    const { state, verdict } = session;
    if (state?.photo?.id !== shown?.photo?.id || state?.judged !== shown?.judged) {
      tool = firstTool(board);
      groups = [];
      // What they show, and the ids that they would send, belong to the photo that has gone.
      for (const sheet of document.querySelectorAll("dialog:has(.crop, .hints)")) sheet.close();
    }
    const isNew = state && state !== shown;
    shown = state;
    draw();
    if (verdict) announce(`${ruling(verdict)}. ${verdict.summary}`);
    if (isNew) onChange(state);
  }

  function use(next) {
    tool = next;
    draw();
    if (tool.aims) part("viewer").focus();
  }

  function draw() {
    const { state } = session;
    if (state !== shown) return; // its verdict is on the way, and will draw it
    element.classList.toggle("has-photo", Boolean(state?.photo));
    part("picker").hidden = !state?.takes_photos;
    if (!state?.photo) {
      viewer.clear();
      for (const name of ["notices", "panel", "take"]) redraw(part(name));
      return;
    }
    const withRoom = tool.tab === "rooms";
    viewer.trace(tool.extend);
    viewer.show(
      state,
      boardMarks(session, { withRoom, groups, trace: tool.trace?.() ?? [], edge: scene().edge }),
    );
    if (part("prompt").textContent !== tool.prompt()) part("prompt").textContent = tool.prompt();
    part("tabs").hidden = !state.judged;
    for (const tab of part("tabs").elements) tab.checked = tab.value === tool.tab;
    const [doubt] = session.questions;
    redraw(
      part("notices"),
      state.warnings.map(warning),
      doubt !== undefined && !tool.aims && question(session, scene(), state.cubes[doubt]),
    );
    redraw(part("panel"), tool.panel());
    redraw(part("take"), onTake && state.judged && !tool.aims && takeButton());
  }

  function warning({ message, cubes }) {
    const show = () =>
      showCubes(
        session,
        scene(),
        _("Cubes to check"),
        cubes.map((id) => session.state.cubes[id]),
      );
    const button =
      cubes.length > 0 &&
      el("button", { type: "button", class: "quiet small", onclick: show }, _("Show"));
    return el("p", { class: "notice warn" }, el("span", {}, message), button);
  }

  function takeButton() {
    async function take() {
      if (taking || !session.verdict) return; // without one, another room is about to be drawn
      taking = true;
      await session.act(() => onTake(session.choice)).finally(() => (taking = false));
    }
    const disabled = !(session.verdict?.legal && session.verdict.allowed);
    return el(
      "button",
      { type: "button", class: "primary big", "data-key": "take", disabled, onclick: take },
      takeLabel,
    );
  }

  viewer.turn = Number(localStorage.getItem(turnKey));
  part("turn").addEventListener("click", () => {
    viewer.turn = (viewer.turn + 90) % 360;
    localStorage.setItem(turnKey, viewer.turn);
    draw();
  });
  part("zoom-in").addEventListener("click", () => viewer.zoom(1));
  part("zoom-out").addEventListener("click", () => viewer.zoom(-1));
  part("tabs").addEventListener("change", ({ target }) =>
    use((target.value === "rooms" ? roomTool : cubeTool)(board)),
  );
  connectPicker(element.querySelector(".picker"), `${url}/photos`, async (state) => {
    await session.accept(state);
    // On a phone, the photo and the best rooms only fit without the headings above them.
    part("viewer").scrollIntoView({ block: state.judged ? "start" : "nearest" });
  });

  const refresh = () => attempt(() => session.refresh());
  refresh();
  return {
    /** Ask the server again: the hero changed, or another screen took a photo. */
    refresh,
    /** The picked room and its haul, to find on the table once the board has gone. */
    reminder() {
      use(roomTool(board));
      const still = viewer.still();
      still.querySelector(".doubt")?.remove(); // what was asked depends on the secret quest
      const label = _("The room just taken");
      return el(
        "section",
        { class: "card part", "aria-label": label },
        el("h2", { class: "visually-hidden" }, label),
        still,
        pickUp(session.verdict),
      );
    },
    /** Ring and label groups of cubes: `[{label, cubes: [ids]}]`. */
    mark(marked) {
      groups = marked;
      draw();
    },
  };
}
