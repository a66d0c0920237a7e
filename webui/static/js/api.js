// Requests to the server. Each gives the parsed answer, or throws a Refusal.

import { _ } from "./words.js";

const TIMEOUT_MS = 30_000;

/** `message` is for the player. `status` is 0 when the server did not answer. */
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// XMLHttpRequest, because fetch cannot report the progress of an upload.
function request(method, url, body, prepare) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, url);
    xhr.responseType = "json";
    xhr.setRequestHeader("Accept", "application/json");
    xhr.onload = () => {
      if (xhr.status < 400) resolve(xhr.response);
      else reject(new Refusal(xhr.response?.error ?? _("That did not work"), xhr.status));
    };
    xhr.onerror = xhr.ontimeout = () => {
      const words = _(
        "The computer is not answering. Check that lootlens is running and that you are on its Wi-Fi.",
      );
      reject(new Refusal(words, 0));
    };
    prepare(xhr);
    xhr.send(body);
  });
}

export function send(method, url, json) {
  return request(method, url, JSON.stringify(json), (xhr) => {
    xhr.timeout = TIMEOUT_MS;
    if (json !== undefined) xhr.setRequestHeader("Content-Type", "application/json");
  });
}

export const get = (url) => send("GET", url);
export const post = (url, json = {}) => send("POST", url, json);

/** Post a FormData. `onProgress` is told the share that has been sent, from 0 to 1. */
export function upload(url, form, onProgress = () => {}) {
  return request("POST", url, form, (xhr) => {
    xhr.upload.onprogress = (event) => onProgress(event.loaded / (event.total || 1));
    xhr.upload.onload = () => onProgress(1);
  });
}
