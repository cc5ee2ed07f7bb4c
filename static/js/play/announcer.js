/** What a screen reader hears of the keyboard's cell: as the mark moves, and as the cell changes. */

import { isOpen } from "../board/cells.js";
import { byId, setText } from "../shared/dom.js";
import { t, tn } from "../shared/words.js";

/** @import { Play } from "./play.js" */

export class Announcer {
  #play;
  /** @type {number | null} */
  #focused = null;

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {number | null} index */
  follow(index) {
    this.#focused = index;
    this.#speak(index === null ? "" : this.#play.describe(index));
  }

  /**
   * @param {number[]} changed
   * @param {boolean} own whether this player's move changed them
   */
  report(changed, own) {
    const focused = this.#focused;
    if (focused === null) return;
    const { board } = this.#play.stage;
    const cell = this.#play.describe(focused);
    const opened = own ? changed.filter((index) => isOpen(board.cells[index])) : [];
    if (opened.some((index) => index !== focused)) {
      // Translators: {cell} describes a cell, such as "B2: 1 mine nearby".
      const n = opened.length;
      this.#speak(tn("{cell}. {n} cell opened.", "{cell}. {n} cells opened.", n, { cell }));
    } else if (changed.includes(focused)) this.#speak(cell);
  }

  /**
   * @param {number} index
   * @param {import("./table.js").VoteKind} kind
   */
  confirmVote(index, kind) {
    const cell = this.#play.describe(index);
    if (kind === "dig") this.#speak(t("{cell}. You voted to dig it.", { cell }));
    else this.#speak(t("{cell}. You voted to flag it.", { cell }));
  }

  /** @param {string} text */
  #speak(text) {
    setText(byId("spoken-cell"), text);
  }
}
