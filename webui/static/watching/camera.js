// The browser's camera, as a source of frames.

import { _ } from "../js/words.js";

const SMALL_SIDE = 800; // pixels; twice what the computer compares, so that it can halve the noise
const WANTED = { facingMode: { ideal: "environment" }, width: { ideal: 1920 }, height: { ideal: 1080 } };

/** The camera cannot be used. `message` says why, for the player. */
export class CameraFault extends Error {}

function cause(error) {
  switch (error.name) {
    case "NotAllowedError":
    case "SecurityError":
      return _("The browser was not allowed to use the camera. Allow it in this site’s settings, and try again.");
    case "NotFoundError":
    case "OverconstrainedError":
      return _("No camera was found on this device. Plug one in, or use a phone.");
    default:
      return _("The camera would not start. Close any other app that is using it, and try again.");
  }
}

export class Camera {
  #video;
  #track = null;
  #wakeLock = null;
  #small = document.createElement("canvas");
  #full = document.createElement("canvas");

  constructor(video) {
    this.#video = video;
    // A browser lets the screen sleep again whenever the page has been out of sight.
    document.addEventListener("visibilitychange", () => this.#track && this.#stayAwake());
  }

  /** Whether the screen is being kept on. If it sleeps, the camera stops. */
  get awake() {
    return this.#wakeLock?.released === false;
  }

  /** Whether the camera has gone for good, as when it is unplugged. */
  get ended() {
    return this.#track?.readyState !== "live";
  }

  /** Whether there is no picture just now, as during a call. The last one would pass for a rest. */
  get paused() {
    return document.hidden || this.#track.muted || this.#video.paused || !this.#video.videoWidth;
  }

  async start() {
    try {
      const stream = await navigator.mediaDevices.getUserMedia({ video: WANTED, audio: false });
      [this.#track] = stream.getVideoTracks();
      this.#video.srcObject = stream;
    } catch (error) {
      throw new CameraFault(cause(error));
    }
    await this.#stayAwake();
  }

  /** Browsers pause a video that is moved or was hidden. */
  resume() {
    if (this.#video.paused) this.#video.play().catch(() => {});
  }

  stop() {
    this.#track?.stop();
    this.#wakeLock?.release();
    this.#track = this.#wakeLock = this.#video.srcObject = null;
  }

  /** The present frame as JPEGs: always `small`, and also `full` if asked. */
  async capture(withFull) {
    const { videoWidth, videoHeight } = this.#video;
    const zoom = Math.min(1, SMALL_SIDE / Math.max(videoWidth, videoHeight));
    const [small, full] = await Promise.all([
      this.#jpeg(this.#small, zoom, 0.8),
      withFull ? this.#jpeg(this.#full, 1, 0.9) : null,
    ]);
    return { small, full };
  }

  #jpeg(canvas, zoom, quality) {
    canvas.width = Math.round(this.#video.videoWidth * zoom);
    canvas.height = Math.round(this.#video.videoHeight * zoom);
    canvas.getContext("2d").drawImage(this.#video, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
  }

  async #stayAwake() {
    if (document.hidden || this.awake) return;
    // Refused on a low battery, and missing before iOS 16.4. `awake` then tells the player.
    // eslint-disable-next-line compat/compat -- only where there is one
    this.#wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
  }
}
