/** The world as this page knows it, kept up to date from the server's messages. */

import { socketAddress } from "../net/addresses.js";
import { Connection } from "../net/connection.js";
import { redraw } from "../shared/render.js";
import { recall, remember } from "../shared/storage.js";
import { Land } from "./land.js";

/** @import { Me, Nearby, Overview, Problem, WorldMessage, World as Summary } from "../protocol.js" */
/** @import { Move } from "../play/table.js" */

export class World {
  /** @type {Summary | null} null until the first has come */
  summary = null;
  land = new Land(1, 1);
  /** @type {{player: number, name: string} | null} */
  seat = null;
  /** @type {Me | null} */
  standing = null;
  /** @type {Pick<Nearby, "cursors" | "pings">} */
  nearby = { cursors: [], pings: [] };
  /** @type {Overview | null} */
  overview = null;
  /** @type {object[]} sent with the first hello, since each round trip delays the first cells */
  firstRequests = [];
  /** When the visitor last made a move, by the page's clock. */
  movedAt = 0;
  /** @type {Problem | undefined} what the server last turned this page away with */
  refusal;
  /** @type {((message: WorldMessage, changed: number[], before: Summary | null) => void)[]} */
  #listeners = [];
  /** @type {Promise<Problem | null> | null} */
  #sitting = null;
  /** @type {string | undefined} for when storage is blocked */
  #token;

  /** @param {{watchOnly?: boolean}} [options] */
  constructor({ watchOnly = false } = {}) {
    /** @type {Connection<WorldMessage>} */
    this.connection = new Connection(socketAddress("world"), {
      readyOn: "world",
      hello: () => ({ token: watchOnly ? undefined : this.#keptToken }),
      behindHello: () => (this.summary ? [] : this.firstRequests),
      onMessage: (message) => {
        const before = this.summary;
        const changed = this.#apply(message) ?? [];
        for (const listener of this.#listeners) listener(message, changed, before);
        redraw();
      },
      onState: (state, why) => {
        this.refusal = state === "live" ? undefined : (why ?? this.refusal);
        redraw();
      },
    });
  }

  /** The share of safe cells that are open. */
  get progress() {
    if (!this.summary || this.summary.status === "preparing") return 0;
    const { rows, cols, mines, safe_left } = this.summary;
    return 1 - safe_left / (rows * cols - mines);
  }

  /** Milliseconds until this seat may move again, or 0. */
  get stunnedFor() {
    const until = this.summary?.status === "ongoing" && this.standing?.stunned_until;
    return until ? Math.max(until - this.connection.now, 0) : 0;
  }

  /**
   * Listen to each message once the state has taken it in, with the cells that it changed.
   * @param {(message: WorldMessage, changed: number[], before: Summary | null) => void} listener
   */
  onMessage(listener) {
    this.#listeners.push(listener);
  }

  /**
   * The first move takes a seat on its way.
   * @param {Move} move
   */
  async move(move) {
    this.movedAt = performance.now();
    if (!this.seat) this.#sitting ??= this.connection.command({ type: "sit" });
    const [unseated, refusal] = await Promise.all([
      this.#sitting,
      this.connection.command({ ...move, deal: this.summary?.deal }),
    ]);
    this.#sitting = null;
    return unseated ?? refusal;
  }

  get #keptToken() {
    const kept = recall("world-seat");
    return this.#token ?? (typeof kept === "string" ? kept : undefined);
  }

  /**
   * Returns the cells that a move changed.
   * @param {WorldMessage} message
   */
  #apply(message) {
    if ("deal" in message && message.type !== "world" && message.deal !== this.summary?.deal)
      return;
    switch (message.type) {
      case "welcome": {
        const { player, name } = message;
        this.seat = player && name ? { player, name } : null;
        if (!this.seat) this.standing = null;
        this.nearby = { cursors: [], pings: [] };
        break;
      }
      case "seat":
        this.seat = message;
        this.#token = message.token;
        remember("world-seat", message.token);
        break;
      case "world":
        if (message.deal !== this.summary?.deal || message.rows !== this.land.rows) {
          this.land = new Land(message.rows, message.cols);
          this.overview = null;
          this.nearby = { cursors: [], pings: [] };
        }
        this.summary = message;
        break;
      case "tile":
        this.land.replace(message);
        break;
      case "diff":
        return this.land.patch(message.cells, message.new_owners);
      case "me":
        this.standing = message;
        break;
      case "nearby":
        this.nearby = message;
        break;
      case "overview":
        this.overview = message;
        break;
    }
  }
}
