// The rooms on the live picture, outside any game.

import { mountScanBoard } from "../scan/hero.js";
import { mountCamera } from "./panel.js";

const panel = document.getElementById("camera");
const backdrop = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
const preview = panel.querySelector("video");
let shown = null;

const board = mountScanBoard({
  backdrop,
  onChange: ({ photo }) => (shown = photo && `${photo.id}.${photo.revision}`),
});

mountCamera(panel, {
  onStatus({ photo }, filming) {
    if (photo !== undefined && photo !== shown) {
      shown = photo;
      board.refresh();
    }
    if (backdrop.srcObject !== preview.srcObject) backdrop.srcObject = preview.srcObject;
    if (filming && backdrop.paused) backdrop.play().catch(() => {});
    backdrop.hidden = !filming;
  },
});
