// What one board knows: the server's state, and the room that the player has picked.

import { Refusal, get, post } from "../js/api.js";
import { attempt } from "../js/notify.js";

const CORNERS = 3;
const STALE = 409;
const NO_PICK = { corners: [], overruled: [], ability: false, automatic: false };

export class Session {
  state = null;
  /** `automatic` marks the best hint, shown unasked: it gives way when another becomes best. */
  pick = NO_PICK;
  /** The server's ruling on `pick`, once it has enough corners. */
  verdict = null;
  // Answers may arrive out of order, and only the one to the latest question counts.
  #statesAsked = 0;
  #verdictsAsked = 0;

  /** `listener` is called after every change. `key` names the pick in sessionStorage. */
  constructor(url, key, listener) {
    this.url = url;
    this.key = key;
    this.listener = listener;
  }

  get inPlay() {
    return this.state.cubes.filter((cube) => !cube.left_out);
  }

  /** The cubes that a tap may make a corner. */
  get candidates() {
    return this.inPlay.filter((cube) => this.pick.ability || cube.kind === "pillar");
  }

  get questions() {
    return [...new Set([...(this.verdict?.questions ?? []), ...this.state.questions])];
  }

  /** The photo as this screen shows it. The server refuses to act on any other. */
  get seen() {
    return { photo: this.state.photo.id, revision: this.state.photo.revision };
  }

  get choice() {
    const { corners, overruled, ability } = this.pick;
    return { ...this.seen, corners, overruled, ability };
  }

  async refresh() {
    const asked = ++this.#statesAsked;
    const state = await get(this.url);
    if (asked === this.#statesAsked) await this.accept(state);
  }

  async accept(state) {
    const ruledOn = this.verdict && JSON.stringify(this.choice);
    this.#statesAsked += 1;
    this.state = state;
    this.pick = this.#openingPick();
    // While the same room is judged again, it is still on show and can still be taken.
    if (!state.photo || JSON.stringify(this.choice) !== ruledOn) this.verdict = null;
    await this.#settle(this.pick);
  }

  choose(corners) {
    return this.#amend({ ...NO_PICK, corners });
  }

  /** A tap after a whole room starts the next one, unless an ability allows more corners. */
  tapCorner(id) {
    const { corners, ability } = this.pick;
    const base = corners.length >= CORNERS && !ability ? [] : corners;
    return this.#amend({ corners: toggled(base, id), overruled: [] });
  }

  overrule(id) {
    return this.#amend({ overruled: toggled(this.pick.overruled, id) });
  }

  allowAbility(ability) {
    return this.#amend({ ability });
  }

  /** Send a correction; gives whether it was accepted. */
  fix(correction) {
    return this.act(async () => {
      await this.accept(await post(`${this.url}/corrections`, { ...this.seen, correction }));
      return true;
    });
  }

  /** Run `action`, show a refusal, and catch up if another screen changed the photo first. */
  act(action) {
    return attempt(async () => {
      try {
        return await action();
      } catch (error) {
        if (error instanceof Refusal && error.status === STALE) await this.refresh();
        throw error;
      }
    });
  }

  /** The player's own pick if it holds in this state, or else the best hint. */
  #openingPick() {
    const { photo, cubes, judged, best } = this.state;
    const kept = JSON.parse(sessionStorage.getItem(this.key));
    const usable = judged && kept && kept.photo === photo?.id && !kept.pick.automatic;
    if (usable && kept.pick.corners.every((id) => cubes[id]?.left_out === false)) return kept.pick;
    return best.length ? { ...NO_PICK, corners: best[0].corners, automatic: true } : NO_PICK;
  }

  #amend(changes) {
    return this.act(() => this.#settle({ ...this.pick, ...changes, automatic: false }));
  }

  async #settle(pick) {
    const asked = ++this.#verdictsAsked;
    this.pick = pick;
    if (this.state.photo)
      sessionStorage.setItem(this.key, JSON.stringify({ photo: this.state.photo.id, pick }));
    let verdict = null;
    try {
      if (pick.corners.length >= CORNERS) verdict = await post(`${this.url}/verdict`, this.choice);
    } finally {
      if (asked === this.#verdictsAsked) {
        this.verdict = verdict;
        this.listener();
      }
    }
  }
}

function toggled(ids, id) {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}
