// The camera on a game's page.

import { refresh } from "../games/follow.js";
import { attempt } from "../js/notify.js";
import { mountCamera } from "./panel.js";

const watched = () => document.getElementById("watched")?.dataset ?? {};
let activity = "";

const camera = mountCamera(document.getElementById("camera"), {
  isWatched: () => watched().on === "true",
  onStatus(status) {
    // Sooner than the game's own poll would.
    if (status.activity === "at_rest" && activity === "moving") attempt(refresh);
    activity = status.activity;
  },
});

document.addEventListener("game:updated", () => watched().over === "true" && camera.stop());
