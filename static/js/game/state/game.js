/** A live game as this page knows it, kept up to date from the server's messages. */

import { Board } from "../../board/board.js";
import { socketAddress } from "../../net/addresses.js";
import { Connection } from "../../net/connection.js";
import { nameOf } from "../../shared/format.js";

/** @import { Advice, Diff, GameState, Presence, Problem, Role, ServerMessage } from "../../protocol.js" */
/** @import { ConnectionState } from "../../net/connection.js" */
/** @import { SeatStore } from "./seat.js" */

/**
 * @typedef {object} Events
 * @property {[before: GameState | null]} snapshot `board` is a new one
 * @property {[diff: Diff, changed: number[], before: GameState]} diff
 * @property {[]} presence
 * @property {[]} change anything at all, for parts that simply draw themselves again
 * @property {[advice: Advice]} advice
 * @property {[state: ConnectionState, why: Problem | undefined]} connection
 */

export class Game {
  board = new Board(1, 1);
  /** @type {Role} */
  role = "watcher";
  /** @type {number | null} */
  me = null;
  /** @type {string | null} */
  playKey = null;
  /** @type {Omit<Presence, "type">} */
  presence = { online: [], watchers: 0, cursors: [], pings: [], preparing: false };
  /** @type {GameState | null} */
  #state = null;
  #seat;
  /** @type {Map<keyof Events, Function[]>} */
  #listeners = new Map();

  /**
   * @param {string} id
   * @param {SeatStore} seat
   */
  constructor(id, seat) {
    this.id = id;
    this.#seat = seat;
    this.connection = new Connection(socketAddress(id), {
      hello: () => seat.hello,
      onMessage: (message) => this.#receive(message),
      onState: (state, why) => this.#emit("connection", state, why),
    });
  }

  get loaded() {
    return this.#state !== null;
  }

  /** Not to be read until `loaded`, which it is for every event but `connection`. */
  get state() {
    if (!this.#state) throw new Error("No snapshot has come yet.");
    return this.#state;
  }

  get over() {
    return this.state.status !== "ongoing" || this.state.halted;
  }

  /** The share of safe cells that are open. */
  get progress() {
    const { rows, cols, mines } = this.state.settings;
    return 1 - this.state.safe_left / (rows * cols - mines);
  }

  /** Milliseconds since the first reveal, by the server's clock. */
  get elapsed() {
    const { started_at, ended_at } = this.state;
    return started_at === null ? 0 : Math.max((ended_at ?? this.connection.now) - started_at, 0);
  }

  /** @param {number | undefined} player */
  nameOf(player) {
    return nameOf(this.state.players, player);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(...details: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), listener]);
  }

  /**
   * Draw something now and then: whenever what it `depends` on has changed.
   * @param {() => unknown} depends
   * @param {() => void} draw
   */
  track(depends, draw) {
    let drawn = "";
    this.on("change", () => {
      const now = JSON.stringify(depends());
      if (now === drawn) return;
      drawn = now;
      draw();
    });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    const before = this.#state;
    switch (message.type) {
      case "welcome":
        this.role = message.role;
        this.me = message.player;
        this.playKey = message.play_key;
        this.#seat.confirm(message);
        return;
      case "snapshot": {
        const { board, owners, ...state } = message;
        this.#state = state;
        this.board = new Board(state.settings.rows, state.settings.cols);
        this.board.patch([[0, board]], owners);
        this.#emit("snapshot", before);
        break;
      }
      case "diff": {
        if (message.from !== before?.seq) return this.connection.restart();
        const { cells, new_owners, ...state } = message;
        this.#state = { ...before, ...state };
        this.#emit("diff", message, this.board.patch(cells, new_owners), before);
        break;
      }
      case "presence":
        this.presence = message;
        if (before) this.#emit("presence");
        break;
      case "invite":
        this.playKey = message.play_key;
        break;
      case "advice":
        this.#emit("advice", message);
        return;
      default:
        return;
    }
    if (this.loaded) this.#emit("change");
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} details
   */
  #emit(name, ...details) {
    for (const listener of this.#listeners.get(name) ?? []) listener(...details);
  }
}
