// The window on the photo: it zooms, pans and turns, and reports where it is tapped.

import { redraw, svg } from "../js/dom.js";
import { ARROWS, bounds, centre, clamp, cubeEdge, unturned } from "./geometry.js";
import { watchGestures } from "./gestures.js";
import { picture, sizeMarks } from "./marks.js";

const MARGIN_EDGES = 2; // left round the cubes when all are in view
const PADDING_PX = 14; // more room, for labels and for a finger to draw in
const LARGEST_CUBE_PX = 140;
const ZOOM_STEP = 1.6;
const KEY_STEP_PX = 12;

export class Viewer {
  /** Degrees clockwise. */
  turn = 0;
  #world = svg("g");
  #marks = svg("g");
  #cursor = svg("path", { class: "cursor", d: "M-16 0h10M6 0h10M0-16v10M0 6v10" });
  #state = null;
  #edge = 1;
  /** The photo's point in the middle of the window, and the zoom: 1 shows every cube. */
  #view = { x: 0, y: 0, zoom: 1 };
  #frame = null;
  #cursorAt = null;
  #onTrace = null;

  /** `onTap` gets a point of the photo; `onCursor` the point that the arrow keys have reached. */
  constructor(element, { onTap, onCursor }) {
    this.element = element;
    element.replaceChildren(svg("svg", { "aria-hidden": true }, this.#world, this.#cursor));
    watchGestures(element, {
      tap: (at) => onTap(this.#onPhoto(at)),
      drag: (from, to) =>
        this.#onTrace ? this.#onTrace(this.#onPhoto(to)) : this.#move(from, to, 1),
      pinch: (from, to, factor) => this.#move(from, to, factor),
    });
    element.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) onCursor(this.#step(ARROWS[event.key]));
      else if (event.key === "Enter" || event.key === " ") onTap(this.#step([0, 0]));
      else if (event.key === "+" || event.key === "=") this.zoom(1);
      else if (event.key === "-") this.zoom(-1);
      else return;
      event.preventDefault();
    });
    new ResizeObserver(() => this.#state && this.#place()).observe(element);
  }

  /** Screen pixels per pixel of the photo. */
  get scale() {
    const [width, height] = this.#turnedFrame();
    const [across, down] = this.#middle().map((half) => Math.max(2 * (half - PADDING_PX), 1));
    return this.#view.zoom * Math.min(across / width, down / height);
  }

  show(state, marks) {
    const isNew = state.photo.id !== this.#state?.photo.id;
    this.#state = state;
    if (isNew) {
      this.#edge = cubeEdge(state);
      this.#world.replaceChildren(picture(state.photo), this.#marks);
      this.#frame = frameOf(state, MARGIN_EDGES * this.#edge);
      this.#view = { x: this.#frame.x, y: this.#frame.y, zoom: 1 };
      this.#cursorAt = null;
    }
    redraw(this.#marks, marks);
    this.#place();
  }

  /** A copy of what the window shows now, which no longer moves. */
  still() {
    const { clientWidth, clientHeight } = this.element;
    const box = { class: "still", viewBox: `0 0 ${clientWidth} ${clientHeight}` };
    return svg("svg", { ...box, "aria-hidden": true }, this.#world.cloneNode(true));
  }

  clear() {
    this.#state = null;
    this.#world.replaceChildren();
  }

  /** While a `listener` is set, dragging traces a line on the photo instead of moving it. */
  trace(listener) {
    this.#onTrace = listener;
  }

  zoom(steps) {
    const at = this.element.matches(":focus-visible") ? this.#cursorOrMiddle() : this.#middle();
    this.#move(at, at, ZOOM_STEP ** steps);
  }

  #turnedFrame() {
    const { width, height } = this.#frame;
    return this.turn % 180 ? [height, width] : [width, height];
  }

  #middle() {
    return [this.element.clientWidth / 2, this.element.clientHeight / 2];
  }

  #cursorOrMiddle() {
    return this.#cursorAt ?? this.#middle();
  }

  #onPhoto([x, y]) {
    const [middleX, middleY] = this.#middle();
    const [dx, dy] = unturned([x - middleX, y - middleY], this.turn);
    return [this.#view.x + dx / this.scale, this.#view.y + dy / this.scale];
  }

  /** Zoom by `factor`, and bring what lay under `from` to `to`. */
  #move(from, to, factor) {
    const view = this.#view;
    const { width, height } = this.#state.photo;
    const [heldX, heldY] = this.#onPhoto(from);
    const least = Math.min(this.#frame.width / width, this.#frame.height / height, 1);
    const most = Math.max((view.zoom * LARGEST_CUBE_PX) / (this.#edge * this.scale), 1);
    view.zoom = clamp(view.zoom * factor, least, most);
    const [nowX, nowY] = this.#onPhoto(to);
    view.x = clamp(view.x + heldX - nowX, 0, width);
    view.y = clamp(view.y + heldY - nowY, 0, height);
    if (factor < 1 && view.zoom <= 1) {
      const share = least < 1 ? (1 - view.zoom) / (1 - least) : 0;
      view.x = this.#frame.x + share * (width / 2 - this.#frame.x);
      view.y = this.#frame.y + share * (height / 2 - this.#frame.y);
    }
    this.#place();
  }

  /** Move the keyboard's cursor, which pushes the photo along at the window's edge. */
  #step([dx, dy]) {
    const [x, y] = this.#cursorOrMiddle();
    const wanted = [x + dx * KEY_STEP_PX, y + dy * KEY_STEP_PX];
    this.#cursorAt = [
      clamp(wanted[0], 0, this.element.clientWidth),
      clamp(wanted[1], 0, this.element.clientHeight),
    ];
    this.#move(wanted, this.#cursorAt, 1);
    return this.#onPhoto(this.#cursorAt);
  }

  #place() {
    const [width, height] = this.#turnedFrame();
    this.element.style.setProperty("--shape", width / height);
    const { x, y, zoom } = this.#view;
    const { scale, turn } = this;
    this.#world.setAttribute(
      "transform",
      `translate(${this.#middle()}) rotate(${turn}) scale(${scale}) translate(${-x} ${-y})`,
    );
    this.#cursor.setAttribute("transform", `translate(${this.#cursorOrMiddle()})`);
    this.element.classList.toggle("held", zoom > 1 || Boolean(this.#onTrace));
    sizeMarks(this.#marks, { scale, turn, edge: this.#edge });
  }
}

/** The part of the photo that has cubes, or else all of it. */
function frameOf({ cubes, photo }, margin) {
  const points = cubes.filter((cube) => !cube.left_out).map(centre);
  const whole = {
    x: photo.width / 2,
    y: photo.height / 2,
    width: photo.width,
    height: photo.height,
  };
  const { x, y, width, height } = points.length > 2 ? bounds(points, margin) : whole;
  const corner = (side) => [
    clamp(x + (side * width) / 2, 0, photo.width),
    clamp(y + (side * height) / 2, 0, photo.height),
  ];
  return bounds([corner(-1), corner(1)], 0);
}
