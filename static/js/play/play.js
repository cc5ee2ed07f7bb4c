/**
 * The playing layer, which the game, the replay, the world and the lessons share: a stage, the note
 * line, every way to work a board, its sounds, and what a screen reader hears. A page gives it a
 * `Table`, and has the slots `zoom` and `spoken`.
 */

import { describeCell } from "../board/describe.js";
import { attachInput } from "../input/attach.js";
import { place } from "../shared/markup.js";
import { t } from "../shared/words.js";
import { Announcer } from "./announcer.js";
import { Moves } from "./moves.js";
import { playSound, soundOf } from "./sound.js";
import spoken from "./spoken.html" with { type: "text" };
import { TableInput } from "./table_input.js";
import zoom from "./zoom.html" with { type: "text" };

export class Play {
  /**
   * What a key does while the board has the focus, by the key's name in lower case.
   * @type {Map<string, () => void>}
   */
  shortcuts = new Map();
  /** Whether the switch is on Flag. */
  flagging = false;
  /** Whether the next cell chosen is to be pinged. */
  pinging = false;
  /** @type {number | null} the cell last pointed at, unless a round was still in play then */
  inspected = null;
  announcer = new Announcer(this);
  #handler = new TableInput(this);
  #input;

  /**
   * @param {import("./table.js").Table} table
   * @param {import("../draw/stage.js").Stage} stage
   * @param {import("../shared/note.js").Note} note
   */
  constructor(table, stage, note) {
    place(zoom, "zoom");
    place(spoken, "spoken");
    this.table = table;
    this.stage = stage;
    this.note = note;
    this.moves = new Moves(table, stage, note);
    this.#input = attachInput(stage, this.#handler, this.shortcuts);
    this.keys = this.#input.keys;
    note.offer("inspection", () => {
      const cell = this.inspected;
      return table.over && cell !== null && stage.board.owners.has(cell) ? this.describe(cell) : "";
    });
  }

  /** @returns {import("./decide.js").Tool} */
  get tool() {
    if (this.pinging) return "ping";
    return this.flagging && !this.table.flagless ? "flag" : "dig";
  }

  /** @param {number} index */
  describe(index) {
    return describeCell(this.stage.board, index, (player) => this.table.nameOf?.(player));
  }

  /**
   * Give the motion, the sound and the words that go with cells that a move has just changed.
   * @param {number[]} cells as `Board.patch` returns them
   * @param {boolean} own whether the move was this player's
   */
  changed(cells, own) {
    this.stage.animate(cells, this.moves.origin);
    this.announcer.report(cells, own);
    const sound = this.table.over ? null : soundOf(this.stage.board, cells, own);
    if (sound) playSound(sound);
  }

  /** Drop a press that is under way, and say so: it was aimed at a board that has gone. */
  dropPress() {
    if (this.#input.cancel()) this.note.flash(t("The board changed as you aimed. Look again."));
  }

  /** The board is another one, and nothing that was aimed at the last may reach it. */
  startAfresh() {
    this.dropPress();
    this.keys.hide();
    this.announcer.follow(null);
    this.#handler.forgetCursor();
    this.pinging = false;
    this.inspected = null;
  }
}
