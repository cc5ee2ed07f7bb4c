/** What gestures and keys mean in a live game, given the chosen tool. */

import { FLAG, HIDDEN, isOpen } from "../../board/cells.js";
import { describeCell } from "../../board/describe.js";
import { byId } from "../../shared/dom.js";

/** @import { Stage } from "../../draw/stage.js" */
/** @import { InputHandler } from "../../input/input_handler.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Moves } from "./moves.js" */
/** @import { Announcer } from "./announcer.js" */
/** @import { Note } from "../panels/note.js" */

const CURSOR_MS = 50;

/** @implements {InputHandler} */
export class GameInputHandler {
  #game;
  #stage;
  #moves;
  #note;
  #announcer;
  #flagTool = byId("tool-flag", HTMLInputElement);
  #pingTool = byId("ping");
  /** @type {number | null} */
  #cursor = null;
  #cursorTimer = 0;

  /** @param {{game: Game, stage: Stage, moves: Moves, note: Note, announcer: Announcer}} parts */
  constructor({ game, stage, moves, note, announcer }) {
    this.#game = game;
    this.#stage = stage;
    this.#moves = moves;
    this.#note = note;
    this.#announcer = announcer;
    this.#pingTool.addEventListener("click", () => {
      this.#armPing(this.#pingTool.ariaPressed !== "true");
    });
    game.on("diff", ({ status }) => status && this.#armPing(false));
    game.on("snapshot", () => {
      this.#cursor = null;
      this.#armPing(false);
      if (!game.state.settings.flags) byId("tool-dig", HTMLInputElement).checked = true;
    });
  }

  /** @param {number | null} index */
  point(index) {
    const { marks } = this.#stage;
    if (marks.hover === index) return;
    marks.hover = index;
    this.#stage.refresh();
    this.#shareCursor(index);
    this.#inspect(index);
  }

  /** @param {number} index */
  focus(index) {
    if (!this.#game.loaded) return;
    this.#shareCursor(index);
    this.#inspect(index);
    this.#announcer.follow(index);
  }

  /** @param {number | null} index */
  press(index, wide = false) {
    const { board, marks } = this.#stage;
    marks.pressed = [];
    if (index !== null && this.#moves.possible) {
      const chords = this.#game.state.settings.flags && (wide || isOpen(board.at(index)));
      const cells = chords ? [index, ...board.neighbours(index)] : [index];
      marks.pressed = cells.filter((cell) => board.at(cell) === HIDDEN);
      this.#shareCursor(index);
    }
    this.#stage.refresh();
  }

  /** @param {number} index */
  tap(index) {
    this.#inspect(index);
    if (this.#pingTool.ariaPressed === "true") {
      this.ping(index);
    } else if (isOpen(this.#game.board.at(index))) {
      if (this.#game.state.settings.flags) this.chord(index);
    } else if (this.#flagTool.checked) this.flag(index);
    else this.reveal(index);
  }

  /** @param {number} index */
  holding(index) {
    if (!this.#moves.possible) return null;
    const symbol = this.#game.board.at(index);
    return symbol === HIDDEN || symbol === FLAG ? () => this.flag(index) : null;
  }

  /** @param {number} index */
  reveal(index) {
    this.#moves.reveal(index);
  }

  /** @param {number} index */
  flag(index) {
    this.#moves.flag(index);
  }

  /** @param {number} index */
  chord(index) {
    this.#moves.chord(index);
  }

  /** @param {number} index */
  ping(index) {
    const { me, board, connection } = this.#game;
    this.#armPing(false);
    if (me === null || connection.state !== "live") return;
    connection.signal({ type: "ping", ...board.place(index) });
    this.#stage.marks.ping({ player: me, name: this.#game.nameOf(me), index });
    this.#stage.refresh();
  }

  /** @param {boolean} armed */
  #armPing(armed) {
    this.#pingTool.ariaPressed = String(armed);
    this.#note.set("inspection", armed ? "Choose a cell to point it out." : "");
  }

  /**
   * On a finished board, say whose a flag or a blast was.
   * @param {number | null} index
   */
  #inspect(index) {
    const game = this.#game;
    if (!game.loaded || !game.over) return;
    const owned = index !== null && game.board.owners.has(index);
    this.#note.set("inspection", owned ? describeCell(game.board, index, game.state.players) : "");
  }

  /**
   * However fast the mouse, the server hears only its latest cell, now and then.
   * @param {number | null} index
   */
  #shareCursor(index) {
    if (this.#game.me === null || index === this.#cursor) return;
    this.#cursor = index;
    this.#cursorTimer ||= setTimeout(() => {
      this.#cursorTimer = 0;
      const { board, connection } = this.#game;
      const place = this.#cursor === null ? { row: null, col: null } : board.place(this.#cursor);
      connection.signal({ type: "cursor", ...place });
    }, CURSOR_MS);
  }
}
