// Acting out the latest moves. The page already shows how they end, so none of this is needed.

import { svg } from "../js/dom.js";

const LEAP_MS = 190; // from one pad to the next
const LEAP_HEIGHT = 34; // drawing units, as are all lengths here
const TOSS_MS = 420;
const SPLASH_MS = 650;
const DROPS = 9;

const frogAt = (seat) => document.getElementById(`frog-${seat}`);
const placeOf = ({ dataset }) => [Number(dataset.x), Number(dataset.y)];
const moved = (x, y, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

function effect(shape, frames, delay, duration = SPLASH_MS) {
  document.getElementById("effects").append(shape);
  shape.animate(frames, { delay, duration, easing: "ease-out" });
}

function ripple([x, y], delay, size) {
  const frames = { transform: [moved(x, y, 0.8), moved(x, y, size)], opacity: [0.9, 0] };
  effect(svg("circle", { class: "ripple", r: 40 }), frames, delay);
}

function float([x, y], words, kind, delay) {
  const frames = { transform: [moved(x, y - 10), moved(x, y - 62)], opacity: [1, 1, 1, 0] };
  effect(svg("text", { class: `float ${kind}` }, words), frames, delay, 2 * SPLASH_MS);
}

function toss(type, delay) {
  const turn = type === "flip" ? ["rotateY(900deg)", "rotateY(0)"] : ["rotate(-400deg) scale(.4)", "rotate(0) scale(1)"];
  document.getElementById("luck")?.animate({ transform: turn }, { delay, duration: TOSS_MS, easing: "ease-out" });
  return TOSS_MS;
}

function leap(frog, route, delay) {
  const [endX, endY] = placeOf(frog);
  const stops = [...route.slice(0, -1).map(([x, y]) => [x - endX, y - endY]), [0, 0]];
  const frames = stops.flatMap(([x, y], n) => {
    const landed = { transform: moved(x, y), easing: "ease-out", opacity: 1 };
    if (n === stops.length - 1) return [landed];
    const [nextX, nextY] = stops[n + 1];
    const top = moved((x + nextX) / 2, (y + nextY) / 2 - LEAP_HEIGHT, 1.25);
    return [landed, { transform: top, easing: "ease-in", opacity: 1 }];
  });
  const duration = LEAP_MS * (route.length - 1);
  frog.animate(frames, { delay, duration, fill: "backwards" });
  route.slice(1).forEach((pad, n) => ripple(pad, delay + LEAP_MS * (n + 1), 1.5));
  return duration;
}

function splash(seat, delay) {
  const frog = frogAt(seat);
  const [x, y] = placeOf(frog);
  const under = { transform: `${moved(0, 18, 0.3)} rotate(160deg)`, opacity: 0 };
  const afloat = { transform: "none", opacity: 1 };
  const isOut = frog.classList.contains("out");
  if (isOut) frog.animate({ opacity: [1, 1] }, delay);
  frog.animate(isOut ? [afloat, under] : [afloat, under, afloat], { delay, duration: SPLASH_MS });
  for (let n = 0; n < DROPS; n++) {
    const angle = (2 * Math.PI * n) / DROPS;
    const flung = moved(x + 68 * Math.cos(angle), y + 58 * Math.sin(angle) - 18, 0.5);
    effect(svg("circle", { class: "drop", r: 9 }), { transform: [moved(x, y), flung], opacity: [1, 1, 0] }, delay);
  }
  ripple([x, y], delay, 2.4);
  float([x - 36, y], "−♥", "hurt", delay);
  document.getElementById(`card-${seat}`).animate({ translate: ["0", "-5px", "5px", "-3px", "0"] }, { delay, duration: TOSS_MS });
}

export function stopActing() {
  for (const frog of document.querySelectorAll(".leaper")) {
    for (const animation of frog.getAnimations()) animation.cancel();
  }
}

/** Start to show `acts` one after another, and give the milliseconds that they will take. */
export function actOut(acts) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return 0;
  let time = 0;
  for (const { type, seat, route, hurt, caught } of acts) {
    if (type === "roll" || type === "flip") time += toss(type, time);
    if (type === "hop") time += leap(frogAt(seat), route, time);
    for (const victim of hurt) splash(victim, time);
    const [x, y] = placeOf(frogAt(seat));
    if (caught) float([x + 36, y], `+${caught}`, "caught", time);
    if (hurt.length) time += SPLASH_MS;
  }
  return time;
}
