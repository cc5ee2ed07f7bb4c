/** Carries out what `decide` makes of each input, and shows it beforehand. */

import { FLAG, isOpen } from "../board/cells.js";
import { preferences } from "../shared/preferences.js";
import { redraw } from "../shared/render.js";
import { decide, pushedIn } from "./decide.js";

/** @import { Device, InputHandler, Intent } from "../input/input_handler.js" */
/** @import { Play } from "./play.js" */

const CURSOR_MS = 50;

/** @implements {InputHandler} */
export class TableInput {
  #play;
  /** @type {number | null} the cell that the others were last told of, or are about to be */
  #cursor = null;
  #cursorTimer = 0;
  #endPreview = () => {};

  /** @param {Play} play */
  constructor(play) {
    this.#play = play;
  }

  /** @param {number | null} index */
  point(index) {
    const { stage } = this.#play;
    if (stage.marks.hover === index) return;
    stage.marks.hover = index;
    stage.refresh();
    this.#attend(index);
  }

  /** @param {number} index */
  focus(index) {
    this.#attend(index);
    this.#play.announcer.follow(index);
  }

  /** @type {InputHandler["act"]} */
  act(intent, index, device) {
    const { table, moves } = this.#play;
    const { action, vote, reason } = this.#decide(intent, index, device);
    if (action === "ping") this.#ping(index);
    else if (action) moves[action](index);
    else if (reason) this.explain(reason);
    else if (vote) table.ballot?.cast(vote, index);
    this.#attend(index);
    redraw();
  }

  /** @type {Required<InputHandler>["preview"]} */
  preview(intent, index, device) {
    const { table, stage } = this.#play;
    const { board, marks } = stage;
    this.#endPreview();
    marks.pressed = [];
    stage.refresh();
    if (index === null) return;
    this.#attend(index);
    if (intent !== "flag") {
      marks.pressed = pushedIn(table, board, this.#input(intent, index, device));
    } else if (this.#decide(intent, index, device).action === "flag") {
      const flag = { on: board.at(index) !== FLAG, player: table.me ?? 0 };
      this.#endPreview = board.showOptimisticFlag(index, flag);
    }
  }

  /** @param {number} index */
  canHold(index) {
    const tap = this.#decide("primary", index, "touch");
    const hold = this.#decide("flag", index, "touch");
    const differ = tap.action !== hold.action || tap.vote !== hold.vote;
    return differ && !isOpen(this.#play.stage.board.at(index));
  }

  /** @param {string} reason */
  explain(reason) {
    this.#play.note.flash(reason);
  }

  /** The others forget a cursor with the round or the connection, so the next one is sent anew. */
  forgetCursor() {
    this.#cursor = null;
  }

  /** @type {(intent: Intent, index: number, device: Device) => import("./decide.js").Input} */
  #input(intent, index, device) {
    return { intent, index, device, tool: this.#play.tool, chording: preferences.chording };
  }

  /** @type {(intent: Intent, index: number, device: Device) => import("./decide.js").Decision} */
  #decide(intent, index, device) {
    const { table, stage } = this.#play;
    return decide(table, stage.board, this.#input(intent, index, device));
  }

  /** @param {number} index */
  #ping(index) {
    const { table, stage } = this.#play;
    const player = table.me ?? 0;
    this.#play.pinging = false;
    table.signal?.("ping", stage.board.place(index));
    stage.marks.ping({ player, name: table.nameOf?.(player) ?? "", index });
  }

  /**
   * The player's attention is on this cell. However fast their mouse is, the others hear only of
   * its latest cell, now and then.
   * @param {number | null} index
   */
  #attend(index) {
    const { table, stage } = this.#play;
    // A pointer that merely rests on a flag as the round ends must not cover the verdict.
    // A replay has no `over`, and is inspected at any time.
    this.#play.inspected = table.over === false ? null : index;
    if (table.over) redraw();
    if (index === this.#cursor) return;
    this.#cursor = index;
    this.#cursorTimer ||= setTimeout(() => {
      this.#cursorTimer = 0;
      const cell = this.#cursor;
      table.signal?.("cursor", cell === null ? { row: null, col: null } : stage.board.place(cell));
    }, CURSOR_MS);
  }
}
