/** The replay page's state, which its panels read and their handlers change. */

import { Play } from "../play/play.js";
import { nameOf } from "../shared/format.js";
import { redraw } from "../shared/render.js";
import { Timeline } from "./timeline.js";

/** @import { Report } from "../protocol.js" */
/** @import { Highlights } from "../draw/marks.js" */
/** @import { Table } from "../play/table.js" */

/**
 * A move that is being explained, on the board as it stood just before.
 * @typedef {object} Spotlight
 * @property {number} move its index
 * @property {() => string} text
 * @property {() => Highlights} highlights
 * @property {import("../board/board.js").Board} [board] to show instead of the timeline's
 * @property {Table["move"]} [play] takes the reader's moves on that board
 */

export class Replay {
  playing = false;
  /** @type {Spotlight | null} */
  spotlight = null;

  /**
   * @param {string} game
   * @param {Report} report
   * @param {import("../draw/stage.js").Stage} stage
   * @param {import("../shared/note.js").Note} note
   */
  constructor(game, report, stage, note) {
    this.game = game;
    this.report = report;
    this.stage = stage;
    this.note = note;
    this.timeline = new Timeline(report);
    const replay = this;
    /** @type {Table} */
    const table = {
      get move() {
        return replay.spotlight?.play;
      },
      nameOf: (player) => this.nameOf(player),
    };
    this.play = new Play(table, stage, note);
    stage.show(this.timeline.board, { whole: true });
    this.seek(report.moves.length);
  }

  /** @param {number | undefined} player */
  nameOf(player) {
    return nameOf(this.report.players, player);
  }

  /** The cell of the last move that the board shows. */
  get lastCell() {
    const { moves, position, board } = this.timeline;
    return position ? board.index(moves[position - 1].row, moves[position - 1].col) : null;
  }

  /**
   * Pause at a position.
   * @param {number} position
   */
  goTo(position) {
    this.playing = false;
    this.seek(position);
  }

  /** @param {number} position how many moves to show */
  seek(position) {
    const { timeline, stage } = this;
    const single = position === timeline.position + 1;
    this.#setSpotlight(null);
    const changed = timeline.seek(position);
    if (this.lastCell !== null) stage.cameraController.keepInView(this.lastCell);
    if (single) stage.animate(changed, this.lastCell);
  }

  /**
   * @param {Spotlight} spotlight
   * @param {number[]} [cells] to bring into view, if not those that it highlights
   */
  explain(spotlight, cells = spotlight.highlights().map(([index]) => index)) {
    this.playing = false;
    this.timeline.seek(spotlight.move);
    this.#setSpotlight(spotlight);
    this.stage.cameraController.showCells(cells);
    this.stage.element.closest("#arena")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Spotlight | null} spotlight */
  #setSpotlight(spotlight) {
    const board = spotlight?.board ?? this.timeline.board;
    this.spotlight = spotlight;
    if (this.stage.board !== board) {
      this.stage.show(board);
      this.play.startAfresh();
    }
    redraw();
  }
}
