// Sends a page's `data-move` forms, and keeps its #live part in step with the game.

import { Refusal } from "../js/api.js";
import { el } from "../js/dom.js";
import { announce, attempt } from "../js/notify.js";
import { openSheet } from "../js/sheet.js";
import { _ } from "../js/words.js";
import { swap } from "./swap.js";

const POLL_MS = 800; // with the fetch that follows, a screen is well under two seconds behind
const POLL_TIMEOUT_MS = 4000;
const MOVE_TIMEOUT_MS = 30_000;
const DOUBLE_TAP_MS = 300;

const live = document.getElementById("live");
let sending = false;
let visits = 0;

async function ask(url, options, timeout) {
  let response, body;
  try {
    // Pages come as HTML whatever is asked for; this makes refusals come as JSON.
    const headers = { Accept: "application/json" };
    response = await fetch(url, { ...options, headers, signal: AbortSignal.timeout(timeout) });
    body = await response.text();
  } catch {
    throw new Refusal(_("The computer is not answering. Check that lootlens is running and that you are on its Wi-Fi."), 0);
  }
  if (response.ok) return { url: new URL(response.url), body };
  const isJSON = response.headers.get("Content-Type")?.includes("json");
  throw new Refusal(isJSON ? JSON.parse(body).error : _("That did not work"), response.status);
}

function show(html) {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("live");
  // A slow answer must not take the page back in time.
  if (!fresh || Number(fresh.dataset.changes) < Number(live.dataset.changes)) return;
  const moved = fresh.dataset.revision !== live.dataset.revision;
  swap(live, fresh);
  for (const field of live.querySelectorAll("[name=after]")) field.value = live.dataset.revision;
  if (moved) announce(document.getElementById("news")?.textContent ?? "");
  document.dispatchEvent(new Event("game:updated"));
}

function sayLost(words) {
  const banner = document.getElementById("lost");
  if (banner.textContent === words) return;
  banner.replaceChildren(...(words ? [el("p", { class: "notice bad" }, words)] : []));
}

async function catchUp() {
  try {
    const { changes } = JSON.parse((await ask(live.dataset.poll, {}, POLL_TIMEOUT_MS)).body);
    if (changes > Number(live.dataset.changes) && !sending) {
      show((await ask(location.href, {}, POLL_TIMEOUT_MS)).body);
    }
    sayLost("");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sayLost(error.status ? error.message : _("This screen has lost the computer. It will catch up by itself; no move is lost."));
  }
}

async function poll() {
  try {
    if (!document.hidden) await catchUp();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

/** Post `fields` and show the page that answers. Gives whether the move was made. */
export async function sendMove(url, fields) {
  if (sending) return false;
  sending = true;
  live?.setAttribute("aria-busy", true);
  const answer = await attempt(() => ask(url, { method: "POST", body: fields }, MOVE_TIMEOUT_MS));
  live?.removeAttribute("aria-busy");
  sending = false;
  if (!answer) return false;
  document.querySelector(".toast")?.remove();
  if (live && answer.url.pathname === location.pathname) show(answer.body);
  else location.assign(answer.url);
  return true;
}

/** The second half of a double tap would land on whatever button the first has brought up. */
function ignoreDoubleTap() {
  document.body.classList.add("tapped");
  setTimeout(() => document.body.classList.remove("tapped"), DOUBLE_TAP_MS);
}

/** Show this page as it is with other arguments in its address. */
export async function revisit(query) {
  const visit = ++visits;
  const answer = await attempt(() => ask(`${location.pathname}?${query}`, {}, MOVE_TIMEOUT_MS));
  if (!answer || visit !== visits) return;
  history.replaceState(null, "", answer.url);
  show(answer.body);
}

function confirmThen({ question, detail, answer }, action) {
  const agree = () => {
    sheet.close();
    action();
  };
  const button = el("button", { type: "button", class: "primary big", onclick: agree }, answer);
  const sheet = openSheet(question, el("p", {}, detail), button);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("[data-move]")) return;
  event.preventDefault();
  ignoreDoubleTap();
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (form.dataset.question) confirmThen(form.dataset, () => sendMove(url, fields));
  else sendMove(url, fields);
});

function sendChanged({ form }) {
  if (!form?.matches("[data-on-change]")) return;
  form.requestSubmit();
  form.reset();
}

document.addEventListener("change", ({ target }) => sendChanged(target));
// Some browsers show the page before this script has come.
for (const input of document.querySelectorAll("[type=file]")) if (input.files.length) sendChanged(input);

if (live?.dataset.poll) {
  setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
}
