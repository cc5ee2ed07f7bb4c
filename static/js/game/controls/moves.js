/** This player's moves: shown at once, sent, and taken back if the server says no. */

import { FLAG, HIDDEN, isMarked, isOpen, ZERO } from "../../board/cells.js";

/** @import { Command, Problem } from "../../protocol.js" */
/** @import { Stage } from "../../draw/stage.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Note } from "../../shared/note.js" */

const MAX_QUEUED = 32;

export class Moves {
  /** @type {number | null} the cell last dug, from which an opening ripples out */
  origin = null;
  #game;
  #stage;
  #note;
  /**
   * The first reveal replaces the deal, so what the same player does while it is on its way
   * waits here to be sent with the new one.
   * @type {(() => void)[] | null}
   */
  #queued = null;

  /**
   * @param {Game} game
   * @param {Stage} stage
   * @param {Note} note
   */
  constructor(game, stage, note) {
    this.#game = game;
    this.#stage = stage;
    this.#note = note;
  }

  /** @param {number} index */
  async reveal(index) {
    if (this.#game.over || this.#game.board.at(index) !== HIDDEN) return;
    const { board, state } = this.#game;
    // A no-guess board can take seconds, and a second dig would land on it unseen.
    if (this.#queued && state.settings.no_guess) return;
    if (this.#enqueue(() => this.reveal(index))) return;
    const opens = state.started_at === null;
    if (opens) this.#queued = [];
    this.origin = index;
    const refusal = await this.#dig([index], {
      type: "reveal",
      deal: state.deal,
      ...board.place(index),
    });
    if (!opens) return;
    const queued = this.#queued ?? [];
    this.#queued = null;
    if (!refusal && this.#game.board === board) for (const move of queued) move();
  }

  /** @param {number} index */
  async flag(index) {
    if (this.#game.over || this.#enqueue(() => this.flag(index))) return;
    const { board, state, connection, me } = this.#game;
    const symbol = board.at(index);
    if (symbol !== HIDDEN && symbol !== FLAG) return;
    const on = symbol === HIDDEN;
    const rollBack = board.showOptimisticFlag(index, { on, player: me ?? 0 });
    const { unconfirmed } = this.#stage.marks;
    const since = performance.now();
    unconfirmed.set(index, since);
    const refusal = await connection.command({
      type: "flag",
      deal: state.deal,
      on,
      ...board.place(index),
    });
    rollBack();
    if (unconfirmed.get(index) === since) unconfirmed.delete(index);
    this.#stage.refresh();
    this.#explain(refusal);
  }

  /** @param {number} index */
  async chord(index) {
    if (this.#game.over || this.#enqueue(() => this.chord(index))) return;
    const { board, state } = this.#game;
    const around = board.neighbours(index);
    const marks = around.filter((cell) => isMarked(board.at(cell)));
    const hidden = around.filter((cell) => board.at(cell) === HIDDEN);
    if (!isOpen(board.at(index)) || board.at(index) - ZERO !== marks.length) return;
    if (hidden.length === 0) return;
    await this.#dig(hidden, { type: "chord", deal: state.deal, marks, ...board.place(index) });
  }

  /** @param {() => void} move */
  #enqueue(move) {
    if (this.#queued && this.#queued.length < MAX_QUEUED) this.#queued.push(move);
    return this.#queued !== null;
  }

  /**
   * @param {number[]} cells those that stay pushed in until the answer
   * @param {Command} command
   */
  async #dig(cells, command) {
    const { digging } = this.#stage.marks;
    for (const cell of cells) digging.add(cell);
    this.#stage.refresh();
    const refusal = await this.#game.connection.command(command);
    for (const cell of cells) digging.delete(cell);
    this.#stage.refresh();
    this.#explain(refusal);
    return refusal;
  }

  /** @param {Problem | null} refusal */
  #explain(refusal) {
    // That the round has ended is plain to see.
    if (refusal?.code !== "game_over") this.#note.report(refusal);
  }
}
