/** What the chat holds: the players' lines, the page's own notices among them, and what is unread. */

/** @import { Chat, ChatLine } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */
/** @import { ChatEvent } from "./events.js" */

/**
 * @typedef {object} Entry either a line or an event
 * @property {string} key
 * @property {number} at
 * @property {number} player
 * @property {ChatLine} [line]
 * @property {ChatEvent["event"]} [event]
 */

const MAX_LINES = 100;
const MAX_EVENTS = 30;

export class ChatLog {
  /** @type {ChatLine[]} oldest first */
  lines = [];
  #game;
  /** @type {Entry[]} */
  #events = [];
  #eventCount = 0;
  /** The id of the last line that was seen. Those from before the page came count as seen. */
  #readId = Infinity;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    game.onMessage("chat", (chat) => this.#take(chat));
  }

  /**
   * Lines keep the order of their ids, and events stand among them by their time.
   * @returns {Entry[]}
   */
  get entries() {
    /** @type {Entry[]} */
    const entries = this.lines.map((line) => ({
      ...line,
      key: `line ${line.id} ${line.at}`,
      line,
    }));
    for (const event of this.#events) {
      entries.splice(entries.findLastIndex(({ at }) => at <= event.at) + 1, 0, event);
    }
    return entries;
  }

  get unread() {
    return this.entries.filter(
      ({ line }) => line && line.id > this.#readId && line.player !== this.#game.me,
    );
  }

  get lastId() {
    return this.lines.at(-1)?.id ?? 0;
  }

  markRead() {
    if (this.lines.length) this.#readId = this.lastId;
  }

  /** @param {ChatEvent} event */
  addEvent(event) {
    const entry = { ...event, key: `event ${++this.#eventCount}`, at: this.#game.connection.now };
    this.#events = [...this.#events, entry].slice(-MAX_EVENTS);
  }

  /** @param {Chat} chat */
  #take({ lines, all }) {
    const news = all ? lines : [...this.lines, ...lines.filter(({ id }) => id > this.lastId)];
    this.lines = news.slice(-MAX_LINES);
    if (all) this.#readId = Math.min(this.#readId, this.lastId);
  }
}
