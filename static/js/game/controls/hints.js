/** Asking the solver, and showing its answer with the numbers that prove it. */

import { FLAG, HIDDEN } from "../../board/cells.js";
import { byId } from "../../shared/dom.js";

/** @import { Advice } from "../../protocol.js" */
/** @import { Highlights } from "../../draw/marks.js" */
/** @import { Stage } from "../../draw/stage.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Note } from "../panels/note.js" */

export class Hints {
  /** @type {number | null} the cell that the hint on show is about */
  cell = null;
  /** @type {Advice["kind"]} */
  #kind = "none";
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
      if (diff.deal || game.over || this.#isFollowed()) this.dismiss();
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
    if (kind === "none" || row === null || col === null) return this.#note.flash(reason);
    this.cell = board.index(row, col);
    this.#kind = kind;
    /** @type {Highlights} */
    const proof = because.map((place) => [board.index(...place), "proof"]);
    this.#stage.marks.highlights = [...proof, [this.cell, kind]];
    this.#stage.cameraController.goTo(this.cell);
    this.#stage.refresh();
    this.#note.set("explanation", reason);
  }

  #isFollowed() {
    if (this.cell === null) return false;
    const symbol = this.#game.board.cells[this.cell];
    return symbol !== HIDDEN && (symbol !== FLAG || this.#kind === "mine");
  }
}
