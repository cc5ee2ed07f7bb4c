/** A finished round's board after any number of its moves. Going back undoes them one by one. */

import { Board } from "../board/board.js";
import { EXPLODED, FLAG, HIDDEN, isOpen, MINE, WRONG_FLAG } from "../board/cells.js";

/** @import { Move, Owner, Report, Run } from "../protocol.js" */

const decoder = new TextDecoder();

export class Timeline {
  /** How many moves the board shows. */
  position = 0;
  /** @type {{runs: Run[], owners: Owner[], changed: number[], exploded: number[]}[]} */
  #undo = [];
  #diggers;
  /** The mines of a lost race, a symbol a cell. They show when it ends, which is no move's doing. */
  #mines;
  /** @type {Run[]} the way to cover them again */
  #cover = [];

  /** @param {Report} report */
  constructor({ moves, settings, started_at, opening, race, status, layout }) {
    this.moves = moves;
    this.board = new Board(settings.rows, settings.cols);
    this.board.patch(opening);
    this.board.diggers = this.#diggers = new Uint32Array(settings.rows * settings.cols);
    this.#mines = race && status === "lost" ? layout?.replaceAll("\n", "") : undefined;
    /** When the clock started. Flags may come before it. */
    this.start = started_at ?? moves[0]?.at ?? 0;
  }

  /** The mines that the last move shown has hit. */
  get exploded() {
    return this.#undo.at(-1)?.exploded ?? [];
  }

  /**
   * The round's clock once this many moves are made.
   * @param {number} position
   */
  timeAt(position) {
    return position ? Math.max(this.moves[position - 1].at - this.start, 0) : 0;
  }

  /**
   * Returns the cells that the last move forward changed.
   * @param {number} position
   */
  seek(position) {
    /** @type {number[]} */
    let changed = [];
    if (this.#cover.length) this.board.patch(this.#cover.splice(0));
    while (this.position < Math.min(position, this.moves.length)) {
      changed = this.#make(this.moves[this.position++]);
    }
    for (const { runs, owners } of this.#undo.splice(Math.max(position, 0)).reverse()) {
      this.board.patch(runs, owners);
      this.position--;
    }
    if (this.#mines && this.position === this.moves.length) this.#uncover(this.#mines);
    return changed;
  }

  /**
   * A board that the timeline does not change, as this one would be without some of its digs.
   * @param {number[]} leftOut their indexes among the moves
   */
  copy(leftOut) {
    const board = new Board(this.board.rows, this.board.cols);
    board.cells.set(this.board.cells);
    board.owners = new Map(this.board.owners);
    board.diggers = this.#diggers.slice();
    board.patch(leftOut.flatMap((move) => this.#undo[move].changed).map((cell) => [cell, "#"]));
    return board;
  }

  /** @param {string} mines */
  #uncover(mines) {
    const { cells } = this.board;
    const shown = cells.map((symbol, index) => {
      if (mines.charCodeAt(index) === MINE) return symbol === HIDDEN ? MINE : symbol;
      return symbol === FLAG ? WRONG_FLAG : symbol;
    });
    this.#cover = [[0, decoder.decode(cells)]];
    this.board.patch([[0, decoder.decode(shown)]]);
  }

  /** @param {Move} move */
  #make({ cells, player, row, col, on }) {
    const { board } = this;
    /** @type {Run[]} */
    const runs = cells.map(([start, { length }]) => [
      start,
      decoder.decode(board.cells.subarray(start, start + length)),
    ]);
    /** @type {Owner[]} */
    const owners = runs.flatMap(([start, symbols]) =>
      [...symbols.matchAll(/F/g)].map(
        ({ index }) => /** @type {Owner} */ ([start + index, board.owners.get(start + index)]),
      ),
    );

    const changed = board.patch(cells, on ? [[board.index(row, col), player]] : []);
    for (const index of changed) {
      if (isOpen(board.cells[index])) this.#diggers[index] = player;
      else if (board.cells[index] === EXPLODED) board.owners.set(index, player);
    }
    const exploded = changed.filter((index) => board.cells[index] === EXPLODED);
    this.#undo.push({ runs, owners, changed, exploded });
    return changed;
  }
}
