// Fingers and the mouse, as taps, drags and pinches. Points are in pixels of the element.

import { distance } from "./geometry.js";

const TAP_SLOP_PX = 8; // a finger moves this far without meaning to
const WHEEL_PX_PER_DOUBLING = 150;

/** Calls `on.tap(at)`, `on.drag(from, to)` and `on.pinch(from, to, factor)`. */
export function watchGestures(element, on) {
  const fingers = new Map();
  let tapAt = null;

  function place({ clientX, clientY }) {
    const box = element.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, place(event));
    tapAt = fingers.size === 1 ? place(event) : null;
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), place(event)];
    if (!from || (tapAt && distance(tapAt, to) < TAP_SLOP_PX)) return;
    tapAt = null;
    fingers.set(event.pointerId, to);
    const [, other] = [...fingers].find(([id]) => id !== event.pointerId) ?? [];
    // The browser is about to scroll the page with this finger, if the element lets it.
    const upright = Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);
    const scrolls = event.pointerType === "touch" && getComputedStyle(element).touchAction !== "none";
    if (!other) return scrolls && upright ? undefined : on.drag(from, to);
    const between = ([x, y]) => [(x + other[0]) / 2, (y + other[1]) / 2];
    on.pinch(between(from), between(to), (distance(to, other) || 1) / (distance(from, other) || 1));
  });

  for (const name of ["pointerup", "pointercancel"]) {
    element.addEventListener(name, (event) => fingers.delete(event.pointerId));
  }

  // On the click, not on the lift: a sheet that opened sooner would receive the click itself.
  element.addEventListener("click", () => {
    if (tapAt) on.tap(tapAt);
    tapAt = null;
  });

  // One finger may scroll the page, but two must not.
  element.addEventListener(
    "touchmove",
    (event) => event.touches.length > 1 && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  // A pinch on a trackpad arrives as a wheel with Ctrl.
  element.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      on.pinch(place(event), place(event), 2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING));
    },
    { passive: false },
  );
}
