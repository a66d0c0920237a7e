// Requests to the server. Each gives the answer, or throws a Refusal.

import { _ } from "./words.js";

const TIMEOUT_MS = 30_000;

/** `message` is for the player. `status` is 0 when the server did not answer. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const isJSON = (xhr) => xhr.getResponseHeader("Content-Type")?.includes("json");
const parsed = (xhr) => (isJSON(xhr) ? JSON.parse(xhr.response) : null);

// XMLHttpRequest, because fetch cannot report the progress of an upload.
function request(method, url, body, prepare) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    // Pages come as HTML whatever is asked for; this makes refusals come as JSON.
    xhr.setRequestHeader("Accept", "application/json");
    xhr.onload = () => {
      if (xhr.status < 400) resolve(xhr);
      else reject(new Refusal(parsed(xhr)?.error ?? _("That did not work"), xhr.status));
    };
    xhr.onerror = xhr.ontimeout = xhr.onabort = () => {
      const words = _(
        "The computer is not answering. Check that lootlens is running and that you are on its Wi-Fi.",
      );
      reject(new Refusal(words, 0));
    };
    prepare(xhr);
    xhr.send(body);
  });
}

export function send(method, url, json, timeout = TIMEOUT_MS) {
  return request(method, url, JSON.stringify(json), (xhr) => {
    xhr.timeout = timeout;
    if (json !== undefined) xhr.setRequestHeader("Content-Type", "application/json");
  }).then(parsed);
}

export const get = (url, timeout) => send("GET", url, undefined, timeout);
export const post = (url, json = {}) => send("POST", url, json);

/** Post a FormData. `onProgress` is told the share that has been sent, from 0 to 1. */
export function upload(url, form, onProgress = () => {}, timeout = 0) {
  return request("POST", url, form, (xhr) => {
    xhr.timeout = timeout;
    xhr.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
    xhr.upload.onload = () => onProgress(1);
  }).then(parsed);
}

/**
 * Get a page, or post a `form` to it, and give the `url` and `html` that it ends at.
 * The server acts only once on forms that have the same `key`.
 */
export async function page(url, { form, key, timeout = TIMEOUT_MS } = {}) {
  const { responseURL, response } = await request(form ? "POST" : "GET", url, form, (xhr) => {
    xhr.timeout = timeout;
    if (key) xhr.setRequestHeader("Idempotency-Key", key);
  });
  return { url: new URL(responseURL), html: response };
}
