/** One of the server's puzzles, being solved: find a cell that is proved safe. */

import { Board } from "../board/board.js";
import { FLAG, HIDDEN } from "../board/cells.js";
import { percent } from "../shared/format.js";
import { t, worded } from "../shared/words.js";

/** @import { Highlights } from "../draw/marks.js" */
/** @import { Move } from "../play/table.js" */
/** @import { Puzzle, PuzzleProof } from "../protocol.js" */
/** @import { Exercise, Remark } from "./exercise.js" */

/** @implements {Exercise} */
export class PuzzleAttempt {
  teaches = /** @type {const} */ ("reveal");
  /** @type {Remark | null} */
  remark = null;
  /** @type {Highlights} */
  highlights = [];
  solved = false;
  /** @type {boolean | null} whether the first answer was right, and needed no help */
  outcome = null;

  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.mines = puzzle.mines;
    this.board = new Board(puzzle.rows.length, puzzle.rows[0].length);
    this.board.patch([[0, puzzle.rows.join("")]]);
  }

  get prompt() {
    if (!this.solved)
      return t("Dig a cell that is certainly safe. Flags are yours to use as notes.");
    return this.outcome ? t("Right, at the first try!") : t("That one is safe.");
  }

  /** @param {Move} move */
  move(move) {
    const { board } = this;
    const aim = board.index(move.row, move.col);
    if (move.type === "flag") {
      this.remark = null;
      return board.patch([[aim, move.on ? "F" : "#"]]);
    }
    const around = board.neighbours(aim).filter((cell) => board.cells[cell] === HIDDEN);
    const cells = move.type === "chord" ? around : [aim];
    const riskiest = cells.toSorted((a, b) => this.#risk(b) - this.#risk(a))[0];
    const proof = this.puzzle.proofs.find(({ row, col }) => board.index(row, col) === riskiest);
    this.solved = proof !== undefined;
    this.outcome ??= this.solved;
    this.remark = proof ? this.#explain(proof) : this.#object(riskiest);
    return [];
  }

  showMe() {
    const [proof] = this.puzzle.proofs;
    const cell = this.board.index(proof.row, proof.col);
    if (this.board.cells[cell] === FLAG) this.board.patch([[cell, "#"]]);
    this.outcome ??= false;
    this.remark = this.#explain(proof);
  }

  /** @param {number} cell */
  #risk(cell) {
    const { row, col } = this.board.place(cell);
    return this.puzzle.probability[row][col];
  }

  /**
   * @param {PuzzleProof} proof
   * @returns {Remark}
   */
  #explain(proof) {
    /** @type {Highlights} */
    const numbers = proof.because.map(([row, col]) => [this.board.index(row, col), "proof"]);
    const cell = this.board.index(proof.row, proof.col);
    return { say: () => worded(proof), highlights: [...numbers, [cell, "safe"]] };
  }

  /**
   * @param {number} index
   * @returns {Remark}
   */
  #object(index) {
    const [cell, risk] = [this.board.name(index), this.#risk(index)];
    if (risk === 1) {
      const say = () =>
        t("{cell} is a mine in every layout that fits the numbers. Try another.", { cell });
      return { say, highlights: [[index, "mine"]] };
    }
    const say = () =>
      t("{cell} is a guess, with a {risk} chance of a mine. Try another.", {
        cell,
        risk: percent(risk),
      });
    return { say, highlights: [[index, "guess"]] };
  }
}
