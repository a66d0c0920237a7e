// The camera's panel: it sends this device's frames, or says how another's camera is doing.

import { Refusal, get, send, upload } from "../js/api.js";
import { el, redraw } from "../js/dom.js";
import { attempt } from "../js/notify.js";
import { _ } from "../js/words.js";
import { Camera, CameraFault } from "./camera.js";

const FRAME_MS = 200;
const POLL_MS = 800;
const POLL_TIMEOUT_MS = 4000;
const FRAME_TIMEOUT_MS = 20_000; // a slow laptop reading two frames
const PASSING = [0, 429, 503]; // no answer, busy, or the database locked: worth another frame

const STATES = {
  moving: _("Waiting for the table to be still…"),
  paused: _("Waiting for the camera’s picture…"),
  lost: _("The computer is not answering. Check that lootlens is running and that you are on its Wi-Fi."),
  at_rest: _("Watching the table."),
  stopped: _("The camera has stopped sending. Check that its screen is on and it is on the Wi-Fi."),
};

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/**
 * Bring the `camera` macro's element to life. `onStatus(status, filming)` is told of each answer.
 * A screen that is not the camera asks for news only while `isWatched()`.
 */
export function mountCamera(panel, { onStatus = () => {}, isWatched = () => true }) {
  const { url, secure } = panel.dataset;
  const part = (name) => panel.querySelector(`.camera-${name}`);
  const stopButton = panel.querySelector("#stop-camera");
  const camera = new Camera(panel.querySelector("video"));
  // While this tab is the camera it keeps its name here, and so carries on after any other page.
  const key = `camera:${url}`;
  const name = sessionStorage.getItem(key) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  let starting = false;
  let filming = false;
  let aimed = false;
  let request = null;
  let status = { activity: "off", advice: [] };
  let trouble = "";

  function draw() {
    const words = STATES[status.activity] ?? (filming ? STATES.moving : "");
    const notes = [
      ...(trouble ? [["bad", trouble]] : status.advice.map((advice) => ["warn", advice])),
      ...(filming && !camera.awake ? [["", _("This screen may sleep, which stops the camera. Turn off its auto-lock.")]] : []),
    ];
    panel.hidden = !words && !notes.length;
    panel.dataset.activity = status.activity;
    aimed = filming && (aimed || (status.activity === "at_rest" && !status.advice.length));
    panel.classList.toggle("aiming", filming && !aimed);
    document.body.classList.toggle("watched", filming || ["moving", "at_rest"].includes(status.activity));
    part("view").hidden = stopButton.hidden = !filming;
    if (part("state").textContent !== words) part("state").textContent = words;
    if (part("notes").textContent !== notes.map(([, note]) => note).join(""))
      redraw(part("notes"), notes.map(([tone, note]) => el("p", { class: `notice ${tone}` }, note)));
    onStatus(status, filming);
  }

  async function sendFrame() {
    const form = new FormData();
    form.set("camera", name);
    form.set("time", Date.now() / 1000);
    for (const [field, jpeg] of Object.entries(await camera.capture(status.wants_full_frame)))
      if (jpeg) form.set(field, jpeg);
    status = await upload(url, form, undefined, FRAME_TIMEOUT_MS);
  }

  async function film() {
    if (camera.ended) return halt(_("The camera has stopped. Check its cable or its permission, and start it again."));
    camera.resume();
    if (camera.paused) {
      status = { activity: "paused", advice: [] };
      return;
    }
    try {
      await sendFrame();
      trouble = "";
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (PASSING.includes(error.status)) trouble = error.message;
      else halt(error.message);
    }
  }

  async function follow() {
    if (document.hidden) return;
    if (!isWatched()) status = { activity: "off", advice: [] };
    else status = await get(url, POLL_TIMEOUT_MS).catch(() => ({ ...status, activity: "lost" }));
  }

  /** One request at a time, so that frames are never queued: the next is taken once there is room. */
  async function run() {
    for (;;) {
      const began = performance.now();
      request = filming ? film() : follow();
      await request;
      draw();
      // A follower listens closely while the table moves, as news comes when it stops.
      const interval = filming || status.activity === "moving" ? FRAME_MS : POLL_MS;
      await pause(began + interval - performance.now());
    }
  }

  async function start() {
    if (!isSecureContext) return location.assign(secure);
    if (filming || starting) return;
    starting = true;
    try {
      await camera.start();
      sessionStorage.setItem(key, name);
      [filming, trouble] = [true, ""];
    } catch (error) {
      if (!(error instanceof CameraFault)) throw error;
      halt(error.message);
    } finally {
      starting = false;
    }
    draw();
    panel.scrollIntoView({ block: "nearest" });
  }

  function halt(why) {
    camera.stop();
    sessionStorage.removeItem(key);
    [filming, trouble] = [false, why];
  }

  async function stop() {
    if (!filming) return;
    halt("");
    await request; // A frame that arrived after this would start the camera again.
    status = (await attempt(() => send("DELETE", url, { camera: name }))) ?? status;
    draw();
  }

  document.addEventListener("click", ({ target }) => target.closest("[data-watch]") && start());
  stopButton.addEventListener("click", stop);
  const asked = location.search === "?camera";
  if (asked) history.replaceState(null, "", location.pathname);
  if ((asked || sessionStorage.getItem(key)) && isSecureContext) start();
  run();
  return { stop };
}
