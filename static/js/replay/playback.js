/** Play, pause, step, scrub and speed. */

import { byId, setText } from "../shared/dom.js";
import { clockTime, number } from "../shared/format.js";

/** @import { Timeline } from "./timeline.js" */

// Long thoughts and coffee breaks are cut to this.
const LONGEST_PAUSE_MS = 2000;
const FIRST_PAUSE_MS = 400;

export class Playback {
  #timeline;
  #moved;
  #scrubber = byId("scrubber", HTMLInputElement);
  #frame = 0;

  /**
   * @param {Timeline} timeline
   * @param {(changed: number[]) => void} moved is given the cells of a single step forward
   */
  constructor(timeline, moved) {
    this.#timeline = timeline;
    this.#moved = moved;
    this.#scrubber.max = String(timeline.moves.length);
    this.#scrubber.addEventListener("input", () => this.goTo(this.#scrubber.valueAsNumber));
    byId("play").addEventListener("click", () => this.toggle());
    byId("back").addEventListener("click", () => this.step(-1));
    byId("forward").addEventListener("click", () => this.step(1));
  }

  /** @param {number} position */
  goTo(position) {
    this.#pause();
    this.#seek(position);
  }

  /** @param {number} moves */
  step(moves) {
    this.goTo(this.#timeline.position + moves);
  }

  toggle() {
    if (this.#frame) return this.#pause();
    const timeline = this.#timeline;
    if (timeline.position === timeline.moves.length) this.#seek(0);
    let [before, credit] = [performance.now(), 0];
    const advance = (/** @type {number} */ now) => {
      const speed = Number(byId("speed", HTMLSelectElement).value);
      credit += Math.min(now - before, LONGEST_PAUSE_MS) * speed;
      before = now;
      let position = timeline.position;
      while (position < timeline.moves.length && credit >= this.#pauseBefore(position)) {
        credit -= this.#pauseBefore(position++);
      }
      if (position !== timeline.position) this.#seek(position);
      if (position === timeline.moves.length) this.#pause();
      else this.#frame = requestAnimationFrame(advance);
    };
    this.#frame = requestAnimationFrame(advance);
    this.#showButton();
  }

  /** @param {number} move */
  #pauseBefore(move) {
    const { moves } = this.#timeline;
    return move ? Math.min(moves[move].at - moves[move - 1].at, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#showButton();
  }

  #showButton() {
    byId("play").title = this.#frame ? "Pause" : "Play";
    byId("play-icon").className = `icon icon-${this.#frame ? "pause" : "play"}`;
    // While it plays, a screen reader would be told of every move.
    byId("note").ariaLive = this.#frame ? "off" : "polite";
  }

  /** @param {number} wanted */
  #seek(wanted) {
    const timeline = this.#timeline;
    const single = wanted === timeline.position + 1;
    const changed = timeline.seek(wanted);
    const { position, moves } = timeline;
    const words = `Move ${number(position)} of ${number(moves.length)}`;
    this.#scrubber.value = String(position);
    this.#scrubber.ariaValueText = words;
    setText(byId("position"), words);
    setText(byId("clock"), clockTime(timeline.timeAt(position)));
    this.#moved(single ? changed : []);
  }
}
