/** A live game as this page knows it, kept up to date from the server's messages. */

import { Board } from "../../board/board.js";
import { socketAddress } from "../../net/addresses.js";
import { Connection } from "../../net/connection.js";
import { nameOf } from "../../shared/format.js";
import { redraw } from "../../shared/render.js";
import { Votes } from "./votes.js";

/** @import { Diff, GameState, Presence, Problem, Role, ServerMessage } from "../../protocol.js" */
/** @import { ConnectionState } from "../../net/connection.js" */
/** @import { SeatStore } from "./seat.js" */

/**
 * @typedef {object} Events
 * @property {[before: GameState | null]} snapshot `board` is a new one
 * @property {[diff: Diff, changed: number[], before: GameState]} diff
 * @property {[]} presence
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
  presence = { online: [], watchers: 0, cursors: [], pings: [], preparing: false, idle: [] };
  /** @type {number | null} the team whose board to ask for, from outside a race */
  team = null;
  /** @type {GameState | null} */
  #state = null;
  #seat;
  /** @type {Map<keyof Events, Function[]>} */
  #listeners = new Map();
  /** @type {Map<string, Function[]>} */
  #messageListeners = new Map();
  /** @type {Map<string, ServerMessage>} */
  #latest = new Map();

  /**
   * @param {string} id
   * @param {Pick<SeatStore, "confirm"> & {hello: object}} seat
   */
  constructor(id, seat) {
    this.id = id;
    this.#seat = seat;
    this.connection = new Connection(socketAddress(id), {
      hello: () => ({ ...seat.hello, team: this.team ?? undefined, recap: true }),
      onMessage: (message) => {
        this.#apply(message);
        this.#publish(message);
        redraw();
      },
      onState: (state, why) => {
        this.#emit("connection", state, why);
        redraw();
      },
    });
    this.votes = new Votes(this);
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

  /** Whether this is a race or a daily round that nobody has started yet. */
  get awaitingStart() {
    const { settings, started_at } = this.state;
    return (settings.teams > 0 || settings.daily) && started_at === null;
  }

  /** Milliseconds left of the countdown, or 0 outside it. */
  get startsIn() {
    const { settings, started_at } = this.state;
    // Only these rounds count down. In any other, a clock that lags must not hold up a move.
    if (started_at === null || !(settings.teams || settings.daily)) return 0;
    return Math.max(started_at - this.connection.now, 0);
  }

  /** This player's team in a race, with its progress. Null for those outside it. */
  get myTeam() {
    return this.state.race?.boards.find(({ players }) => players.includes(this.me ?? 0)) ?? null;
  }

  /**
   * Why this player has no moves in the race under way, if so.
   * @returns {"outside" | "out" | null}
   */
  get sidelined() {
    if (!this.state.race || this.me === null || this.awaitingStart || this.over) return null;
    const team = this.myTeam;
    return team ? (team.lives > 0 ? null : "out") : "outside";
  }

  /** Whether the server has said that no team with a life left has anybody online. */
  get deserted() {
    const said = this.latest("deserted");
    return Boolean(said?.on && said.deal === this.state.deal);
  }

  /** Whether this page is outside a race that shows every team's board. */
  get seesAllBoards() {
    const { race, settings } = this.state;
    return Boolean(race?.team && settings.show_boards && !this.awaitingStart && !this.myTeam);
  }

  /** Whether the server would take a move from this player now. */
  get canMove() {
    if (!this.loaded || this.me === null || this.over) return false;
    return !(this.awaitingStart || this.startsIn || this.sidelined || this.stunnedFor(this.me));
  }

  /** Whether no other person is playing, in a seat or by their votes. */
  get alone() {
    const { players, settings } = this.state;
    const { online, watchers } = this.presence;
    if (settings.audience === "play" && watchers > 0) return false;
    return players.every(({ id, bot }) => id === this.me || bot || !online.includes(id));
  }

  /**
   * Milliseconds until a player may move again, or 0.
   * @param {number | null} player
   */
  stunnedFor(player) {
    const until = this.state.stunned.find(([id]) => id === player)?.[1];
    if (!until || this.over) return 0;
    // This page's idea of the server's clock lags a little, which must not make a stun longer.
    return Math.min(Math.max(until - this.connection.now, 0), this.state.settings.stun * 1000);
  }

  /**
   * In this round.
   * @param {number | null} player
   */
  pointsOf(player) {
    return this.state.points.find(([id]) => id === player)?.[1] ?? 0;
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
   * Listen for one type of server message, which comes after the state has taken it in.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   * @param {(message: Extract<ServerMessage, {type: Type}>) => void} listener
   */
  onMessage(type, listener) {
    this.#messageListeners.set(type, [...(this.#messageListeners.get(type) ?? []), listener]);
  }

  /**
   * The last message of a type on this connection, for a panel that was mounted after it came.
   * @template {ServerMessage["type"]} Type
   * @param {Type} type
   */
  latest(type) {
    return /** @type {Extract<ServerMessage, {type: Type}> | undefined} */ (this.#latest.get(type));
  }

  /** @param {ServerMessage} message */
  #publish(message) {
    if (message.type === "welcome") this.#latest.clear();
    this.#latest.set(message.type, message);
    for (const listener of this.#messageListeners.get(message.type) ?? []) listener(message);
  }

  /** @param {ServerMessage} message */
  #apply(message) {
    const before = this.#state;
    switch (message.type) {
      case "welcome":
        this.role = message.role;
        this.me = message.player;
        this.playKey = message.play_key;
        this.#seat.confirm(message);
        break;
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
        const { cells, new_owners, new_points, ...state } = message;
        const points = new_points ? [...new Map([...before.points, ...new_points])] : before.points;
        this.#state = { ...before, ...state, points };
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
    }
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
