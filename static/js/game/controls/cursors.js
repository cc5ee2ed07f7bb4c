/** Teammates on the board: their cursors, their pings, and following one of them around. */

import { onRender, redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";

/** @import { Stage } from "../../draw/stage.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Note } from "../../shared/note.js" */

export class Cursors {
  /** @type {number | null} */
  followed = null;
  /** @type {number | null} the cell that a teammate pinged last */
  pinged = null;
  #game;
  #stage;
  #note;
  /** @type {Map<number, number>} the time of each player's last ping, which the server repeats */
  #pingTimes = new Map();

  /**
   * @param {Game} game
   * @param {Stage} stage
   * @param {Pick<Note, "flash">} note
   */
  constructor(game, stage, note) {
    this.#game = game;
    this.#stage = stage;
    this.#note = note;
    stage.cameraController.onUserMove = () => this.followed === null || this.follow(null);
    game.on("snapshot", (before) => {
      if (before?.round !== game.state.round) this.pinged = null;
    });
    game.on("diff", (diff, changed) => {
      // A player at a terminal has no cursor, but their moves show where they are.
      const alone = diff.by?.length === 1 && diff.by[0] === this.followed;
      if (alone && changed.length && !game.over && this.#followedCursor === undefined) {
        stage.cameraController.goTo(changed[changed.length >> 1]);
      }
    });
    game.on("presence", () => {
      this.#keepUp();
      this.#showPings();
    });
    onRender(() => {
      if (game.loaded) stage.marks.cursors = this.#cursors;
    });
  }

  /** @param {number | null} player */
  follow(player) {
    this.followed = player;
    this.#keepUp();
    redraw();
  }

  get #cursors() {
    return this.#game.presence.cursors.flatMap((cursor) => this.#label(cursor) ?? []);
  }

  get #followedCursor() {
    return this.#cursors.find(({ player }) => player === this.followed);
  }

  #keepUp() {
    const cursor = this.#followedCursor;
    if (cursor) this.#stage.cameraController.goTo(cursor.index);
  }

  #showPings() {
    for (const ping of this.#game.presence.pings) {
      const label = this.#label(ping);
      if (!label || this.#pingTimes.get(label.player) === ping[3]) continue;
      this.#pingTimes.set(label.player, ping[3]);
      this.pinged = label.index;
      this.#stage.marks.ping(label);
      const cell = this.#game.board.name(label.index);
      this.#note.flash(t("{name} points at {cell}.", { name: label.name, cell }));
    }
  }

  /**
   * Null for this player's own, and for what is left over from a larger board.
   * @param {number[]} signal a player, a row and a column
   */
  #label([player, row, col]) {
    const { board, me } = this.#game;
    if (player === me || row >= board.rows || col >= board.cols) return null;
    return { player, name: this.#game.nameOf(player), index: board.index(row, col) };
  }
}
