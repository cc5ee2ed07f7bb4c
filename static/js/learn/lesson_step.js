/** One step of a lesson, being played. It knows the mines, and lets no wrong move happen. */

import { Board } from "../board/board.js";
import { HIDDEN, isOpen } from "../board/cells.js";
import { t } from "../shared/words.js";
import { explain, singleProofs } from "./single_numbers.js";

/** @import { Highlights } from "../draw/marks.js" */
/** @import { Move } from "../play/table.js" */
/** @import { Exercise, Remark } from "./exercise.js" */
/** @import { Step } from "./lessons.js" */

const MINES = "m*F";

/** @implements {Exercise} */
export class LessonStep {
  /** @type {Remark | null} */
  remark = null;
  /** @type {number | null} */
  #guessed = null;
  #step;
  #picture;

  /** @param {Step} step */
  constructor(step) {
    const rows = step.picture.split(" ");
    this.#step = step;
    this.#picture = rows.join("");
    this.mines = step.mines ?? null;
    this.board = new Board(rows.length, rows[0].length);
    this.board.patch([[0, this.#picture.replace(/[^\dF]/g, "#")]]);
  }

  get prompt() {
    return this.solved ? this.#step.done() : this.#step.ask();
  }

  get teaches() {
    const { goal } = this.#step;
    if (goal !== "chord") return goal === "flag" ? "flag" : "reveal";
    return singleProofs(this.board).some(({ role }) => role === "safe") ? "chord" : "flag";
  }

  get solved() {
    const { goal } = this.#step;
    if (goal === "guess") return this.#guessed !== null;
    return this.#left({ dig: "s", flag: "m", chord: "s#", clear: "s#" }[goal]).length === 0;
  }

  /** @returns {Highlights} */
  get highlights() {
    if (this.#guessed !== null) return [[this.#guessed, "proof"]];
    if (this.solved) return [];
    const names = this.#step.look?.split(" ") ?? [];
    const ringed = [...this.board.cells.keys()].filter((cell) =>
      names.includes(this.board.name(cell)),
    );
    return ringed.map((cell) => [cell, "proof"]);
  }

  get odds() {
    const { odds } = this.#step;
    if (!odds || !(this.solved || this.remark)) return undefined;
    const shown = this.#left(this.solved ? "ab" : "b");
    return new Map(shown.map((cell) => [cell, this.#picture[cell] === "a" ? odds.a : odds.b]));
  }

  /** @param {Move} move */
  move(move) {
    const { board } = this;
    const cell = board.index(move.row, move.col);
    this.remark = this.#objection(move, cell);
    if (this.remark) return [];
    if (move.type === "flag") return board.patch([[cell, move.on ? "F" : "#"]]);
    if (this.#step.goal === "guess") {
      this.#guessed = cell;
      return [];
    }
    const opened = this.#open(move.type === "chord" ? board.neighbours(cell) : [cell]);
    // As a win does, the end of a step flags the mines that it has proved.
    const proved = this.solved ? this.#left(this.#step.goal === "clear" ? "m*" : "m") : [];
    return [...opened, ...board.patch(proved.map((mine) => [mine, "F"]))];
  }

  showMe() {
    const { goal, why } = this.#step;
    const answers = this.#left(goal === "flag" ? "m" : "sa");
    if (why) {
      const role = goal === "flag" ? "mine" : goal === "guess" ? "guess" : "safe";
      /** @type {Highlights} */
      const marked = answers.map((cell) => [cell, role]);
      const say = goal === "guess" ? () => t("These cells have the best odds.") : why;
      this.remark = { say, highlights: [...this.highlights, ...marked] };
      return;
    }
    const proofs = singleProofs(this.board);
    const proof = proofs.find(({ role }) => (role === "mine") === (goal === "flag")) ?? proofs[0];
    this.remark = proof ? explain(this.board, proof) : null;
  }

  /**
   * @param {Move} move
   * @param {number} cell
   * @returns {Remark | null}
   */
  #objection(move, cell) {
    const { goal, why } = this.#step;
    // Every flag that stands is true, so no chord can go wrong.
    if (move.type === "chord" || (move.type === "flag" && !move.on)) return null;
    const [letter, name] = [this.#picture[cell], this.board.name(cell)];
    const digs = move.type === "reveal";
    /** @type {(say: () => string, role?: "mine" | "safe" | "guess") => Remark} */
    const remark = (say, role) => ({
      say,
      highlights: role ? [...this.highlights, [cell, role]] : this.highlights,
    });
    const unsure = () => t("{cell} could go either way for now.", { cell: name });
    if (goal === "guess") {
      if (!digs) return remark(unsure);
      return letter === "a" ? null : remark(why ?? unsure);
    }

    const proof = singleProofs(this.board).find(({ cells }) => cells.includes(cell));
    const wrong = MINES.includes(letter) === digs;
    if (wrong && proof) return explain(this.board, proof, cell);
    if (!proof && "#*".includes(letter) && goal !== "clear") {
      const { board } = this;
      const blind =
        board.cells.some(isOpen) && !board.neighbours(cell).some((at) => isOpen(board.cells[at]));
      const untouched = () =>
        t("No number touches {cell}, so nothing is known of it yet.", { cell: name });
      return remark(blind ? untouched : (why ?? unsure), "guess");
    }
    if (wrong) {
      const verdict = () =>
        digs
          ? t("{cell} is a mine. Start from a number that is sure of its neighbours.", {
              cell: name,
            })
          : t("{cell} is no mine. Start from a number that is sure of its neighbours.", {
              cell: name,
            });
      return remark(why ?? verdict, digs ? "mine" : "safe");
    }
    if (digs && goal === "chord") {
      return remark(() =>
        t("That cell is safe, but try a chord: press a number that has its flags."),
      );
    }
    return null;
  }

  /**
   * The cells with one of these letters that are still hidden, and not flagged.
   * @param {string} letters
   */
  #left(letters) {
    const { cells } = this.board;
    return [...cells.keys()].filter(
      (cell) => cells[cell] === HIDDEN && letters.includes(this.#picture[cell]),
    );
  }

  /** @param {number[]} cells */
  #open(cells) {
    /** @type {Map<number, string>} */
    const opened = new Map();
    const waiting = [...cells];
    for (const cell of waiting) {
      if (this.board.cells[cell] !== HIDDEN || opened.has(cell)) continue;
      const around = this.board.neighbours(cell);
      const count = around.filter((other) => MINES.includes(this.#picture[other])).length;
      opened.set(cell, String(count));
      if (count === 0) waiting.push(...around);
    }
    return this.board.patch([...opened]);
  }
}
