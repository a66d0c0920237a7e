// The pond page: taps on pads, the advisor, and keeping the bots moving at a pace people can follow.

import { revisit, submit, submitQuietly } from "../games/follow.js";
import { announce } from "../js/notify.js";
import { actOut, stopActing } from "./motion.js";

const BOT_PAUSE_MS = 800; // after the last move has been acted out

const byId = (id) => document.getElementById(id);
let eventsSeen = Number(byId("race").dataset.events);
let botTimer;
let hurried = false;

function choose({ dataset }) {
  submit(byId("choose"), { choice: dataset.choice });
}

function wakeBot(delay) {
  clearTimeout(botTimer);
  if (!byId("bot")) {
    hurried = false;
    return;
  }
  botTimer = setTimeout(async () => {
    // A move now would make the undo that is being confirmed stale, or only fail.
    const wait = document.querySelector("dialog[open]") || byId("lost").textContent;
    const sent = !wait && (await submitQuietly(byId("bot"), hurried ? { skip: "yes" } : {}));
    if (!sent) wakeBot(2 * BOT_PAUSE_MS);
  }, delay);
}

/** On a pond too big for the screen, keep the frog to move in the middle. */
function followFrog() {
  const shore = byId("shore");
  const frog = shore.querySelector(".to-move")?.getBoundingClientRect();
  if (!frog || !shore.matches(".scrolls")) return;
  const view = shore.getBoundingClientRect();
  shore.scrollBy(frog.x - view.x + (frog.width - view.width) / 2, frog.y - view.y + (frog.height - view.height) / 2);
}

/** When the control that had the focus has gone, hand it to the next thing to do. */
function passFocusOn() {
  if (!document.activeElement.matches("h1, #skip")) return;
  document.querySelector(".target, #choose button, #toss button, #rematch")?.focus({ preventScroll: true });
}

document.addEventListener("game:updated", () => {
  const { events, acts } = byId("race").dataset;
  // Frogs outlive a redraw, and must not go on with a move that is no longer the latest.
  if (Number(events) !== eventsSeen) stopActing();
  const busy = actOut(JSON.parse(acts).filter(({ position }) => position >= eventsSeen));
  if (Number(events) !== eventsSeen) {
    announce(`${byId("news").textContent} ${byId("prompt").textContent}`);
    followFrog();
  }
  eventsSeen = Number(events);
  passFocusOn();
  wakeBot(hurried ? 0 : busy + BOT_PAUSE_MS);
});

document.addEventListener("click", async ({ target, detail }) => {
  // The second half of a double tap must not make the next choice.
  if (target.matches("[data-choice]") && detail < 2) choose(target);
  if (target.closest("#skip")) {
    hurried = true;
    wakeBot(0);
  }
  const advise = target.closest("#advise");
  if (!advise) return;
  await revisit(advise.dataset.query);
  announce(document.querySelector(".prompt small")?.textContent ?? "");
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".target") || event.repeat || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  choose(event.target);
});

followFrog();
wakeBot(BOT_PAUSE_MS);
