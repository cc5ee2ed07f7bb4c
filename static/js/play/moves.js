/** This player's moves: shown at once, handed to the table, and taken back if it says no. */

import { FLAG, HIDDEN, isMarked, isOpen, ZERO } from "../board/cells.js";
import { redraw } from "../shared/render.js";

/** @import { Stage } from "../draw/stage.js" */
/** @import { Note } from "../shared/note.js" */
/** @import { Move, Table } from "./table.js" */

const MAX_QUEUED = 32;

export class Moves {
  /** @type {number | null} the cell last dug, from which an opening ripples out */
  origin = null;
  #table;
  #stage;
  #note;
  /** @type {(() => void)[] | null} what waits for the answer to a first dig, while that is due */
  #queued = null;

  /**
   * @param {Table} table
   * @param {Stage} stage
   * @param {Note} note
   */
  constructor(table, stage, note) {
    this.#table = table;
    this.#stage = stage;
    this.#note = note;
  }

  /** @param {number} index */
  async reveal(index) {
    const { board } = this.#stage;
    const { over, firstDig } = this.#table;
    if (over || board.at(index) !== HIDDEN) return;
    if (this.#queued && firstDig === "slow") return;
    if (this.#enqueue(() => this.reveal(index))) return;
    if (firstDig) this.#queued = [];
    this.origin = index;
    const made = await this.#dig([index], { type: "reveal", ...board.place(index) });
    if (!firstDig) return;
    const queued = this.#queued ?? [];
    this.#queued = null;
    if (made && this.#stage.board === board) for (const move of queued) move();
  }

  /** @param {number} index */
  async flag(index) {
    if (this.#table.over || this.#enqueue(() => this.flag(index))) return;
    const { board, marks } = this.#stage;
    const symbol = board.at(index);
    if (symbol !== HIDDEN && symbol !== FLAG) return;
    const on = symbol === HIDDEN;
    const rollBack = board.showOptimisticFlag(index, { on, player: this.#table.me ?? 0 });
    const since = performance.now();
    marks.unconfirmed.set(index, since);
    await this.#make({ type: "flag", on, ...board.place(index) });
    rollBack();
    if (marks.unconfirmed.get(index) === since) marks.unconfirmed.delete(index);
  }

  /** @param {number} index */
  async chord(index) {
    if (this.#table.over || this.#enqueue(() => this.chord(index))) return;
    const { board } = this.#stage;
    const around = board.neighbours(index);
    const marks = around.filter((cell) => isMarked(board.at(cell)));
    const hidden = around.filter((cell) => board.at(cell) === HIDDEN);
    if (!isOpen(board.at(index)) || board.at(index) - ZERO !== marks.length) return;
    if (hidden.length) await this.#dig(hidden, { type: "chord", marks, ...board.place(index) });
  }

  /** @param {() => void} move */
  #enqueue(move) {
    if (this.#queued && this.#queued.length < MAX_QUEUED) this.#queued.push(move);
    return this.#queued !== null;
  }

  /**
   * @param {number[]} cells those that stay pushed in until the answer
   * @param {Move} move
   */
  async #dig(cells, move) {
    const { digging } = this.#stage.marks;
    for (const cell of cells) digging.add(cell);
    this.#stage.refresh();
    const made = await this.#make(move);
    for (const cell of cells) digging.delete(cell);
    return made;
  }

  /**
   * Resolves to whether the table took the move.
   * @param {Move} move
   */
  async #make(move) {
    const refusal = (await this.#table.move?.(move)) ?? null;
    // That the round has ended is plain to see.
    if (refusal?.code !== "game_over") this.#note.report(refusal);
    redraw();
    return !refusal;
  }
}
