/** Asking the solver, and showing its answer with the numbers that prove it. */

import { FLAG, HIDDEN } from "../../board/cells.js";
import { byId } from "../../shared/dom.js";
import { whyNotNow } from "./decide.js";

/** @import { Advice } from "../../protocol.js" */
/** @import { Highlights } from "../../draw/marks.js" */
/** @import { Stage } from "../../draw/stage.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Note } from "../../shared/note.js" */

export class Hints {
  /** @type {number | null} the cell that the hint on show is about */
  cell = null;
  /** @type {Advice["kind"]} */
  #kind = "none";
  /** @type {(cell: number, kind: Advice["kind"]) => void} */
  onShow = () => {};
  /** How much of the board was known when the hint was asked for. */
  #known = "";
  #game;
  #stage;
  #note;

  /**
   * @param {Game} game
   * @param {Stage} stage
   * @param {Note} note
   */
  constructor(game, stage, note) {
    this.#game = game;
    this.#stage = stage;
    this.#note = note;
    game.onMessage("advice", (advice) => this.#show(advice));
    game.on("snapshot", () => this.dismiss());
    game.on("diff", (diff) => {
      if (diff.deal || game.over || this.#isFollowed() || this.#isStale(this.#kind)) this.dismiss();
    });
    game.on("change", () => {
      byId("hint").hidden = !game.state.settings.hints;
    });
  }

  /** @param {number} near the cell that the player was last at */
  async ask(near) {
    const { camera } = this.#stage;
    const game = this.#game;
    if (!game.loaded || game.me === null || game.over) return;
    // A stunned player may still think, and so may ask.
    const reason = game.stunnedFor(game.me) ? null : whyNotNow(game);
    if (reason) return this.#note.flash(reason);
    this.#known = knownOf(game);
    const index = camera.sees(near) ? near : (camera.cellAt(camera.middle) ?? near);
    const { deal } = game.state;
    this.#note.report(
      await game.connection.command({ type: "hint", deal, ...game.board.place(index) }),
    );
  }

  dismiss() {
    if (this.cell === null) return;
    this.cell = null;
    this.#stage.marks.highlights = [];
    this.#stage.refresh();
    this.#note.set("explanation", "");
  }

  /** @param {Advice} advice */
  #show({ deal, kind, row, col, because, reason }) {
    const { board, state, over } = this.#game;
    if (deal !== state.deal || over) return;
    this.dismiss();
    if (this.#isStale(kind)) return this.#note.flash("The board has changed. Ask again.");
    if (kind === "none" || row === null || col === null) return this.#note.flash(reason);
    this.cell = board.index(row, col);
    this.#kind = kind;
    /** @type {Highlights} */
    const proof = because.map((place) => [board.index(...place), "proof"]);
    this.#stage.marks.highlights = [...proof, [this.cell, kind]];
    this.#stage.cameraController.showCells(this.#stage.marks.highlights.map(([index]) => index));
    this.#stage.refresh();
    this.#note.set("explanation", reason);
    this.onShow(this.cell, kind);
  }

  /**
   * A proof holds whatever is opened later, but any new number may undo a guess's odds.
   * @param {Advice["kind"]} kind
   */
  #isStale(kind) {
    return kind === "guess" && this.#known !== knownOf(this.#game);
  }

  #isFollowed() {
    if (this.cell === null) return false;
    const symbol = this.#game.board.cells[this.cell];
    return symbol !== HIDDEN && (symbol !== FLAG || this.#kind === "mine");
  }
}

/** @param {Game} game */
function knownOf({ state }) {
  return `${state.safe_left} ${state.lives}`;
}
