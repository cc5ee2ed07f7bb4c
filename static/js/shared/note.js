/** The line under the board. Panels offer what they could say, and the most urgent is chosen. */

import { byId, setText } from "./dom.js";
import { onRender, redraw, redrawIn } from "./render.js";
import { worded } from "./words.js";

/** @import { Sentence } from "./words.js" */

const FLASH_MS = 3500;
/** Most urgent first. A passing notice covers them all. */
const KINDS = /** @type {const} */ ([
  "status",
  "inspection",
  "explanation",
  "votes",
  "crew",
  "pace",
  "tip",
]);

/** @typedef {(typeof KINDS)[number]} Kind */
/** @typedef {() => string | false | null | undefined} Offer */

export class Note {
  #line = byId("note");
  #spoken = byId("spoken-note");
  /** @type {Map<Kind, Offer[]>} */
  #offers = new Map(KINDS.map((kind) => [kind, []]));
  /** @type {{text: string, until: number} | null} */
  #flash = null;
  #status = "";
  #explanation = "";

  /** @param {() => boolean} [ready] whether there is a state yet for the offers to read */
  constructor(ready = () => true) {
    onRender(() => this.#render(ready()));
  }

  /**
   * @param {Kind} kind
   * @param {Offer} offer its sentence for the present state, if it has one
   */
  offer(kind, offer) {
    this.#offers.get(kind)?.push(offer);
    redraw();
  }

  /** @param {string} text a passing notice, or nothing to take one away */
  flash(text) {
    this.#flash = text ? { text, until: performance.now() + FLASH_MS } : null;
    this.speak(text);
    redraw();
  }

  /** @param {string} text for a screen reader alone */
  speak(text) {
    setText(this.#spoken, text);
  }

  /** @param {Sentence | null} refusal */
  report(refusal) {
    if (refusal) this.flash(worded(refusal));
  }

  /** @param {boolean} ready */
  #render(ready) {
    /** @param {Kind} kind */
    const said = (kind) =>
      (ready &&
        this.#offers
          .get(kind)
          ?.map((offer) => offer())
          .find(Boolean)) ||
      "";
    const [status, explanation] = [said("status"), said("explanation")];
    const explained = explanation && explanation !== this.#explanation;
    // A new stun or a hint that was just asked for must not wait behind an older notice.
    if (explained || (status && !this.#status)) this.#flash = null;
    if (explained) this.speak(explanation);
    [this.#status, this.#explanation] = [status, explanation];

    const left = this.#flash ? this.#flash.until - performance.now() : 0;
    if (left > 0) redrawIn(left);
    else if (this.#flash) {
      this.#flash = null;
      this.speak("");
    }
    const kind = KINDS.find(said) ?? "tip";
    this.#line.dataset.kind = this.#flash ? "flash" : kind;
    setText(this.#line, this.#flash?.text ?? said(kind));
  }
}
