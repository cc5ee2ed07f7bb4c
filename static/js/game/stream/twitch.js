/** Reads one channel's chat from Twitch, with no login, and dials again whenever it drops. */

import { readLines } from "./irc.js";

/** @typedef {"connecting" | "connected" | "reconnecting" | "unknown" | "suspended"} ChatState */

// The game page's Content-Security-Policy names this address too, in web/pages.py.
const ADDRESS = "wss://irc-ws.chat.twitch.tv:443";
const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 30_000;
const ANSWER_MS = 10_000;
const QUIET_MS = 60_000;
const REMEMBERED_LINES = 2000;

export class TwitchChat {
  /** @type {ChatState} */
  state = "connecting";
  #onLine;
  #onState;
  /** @type {WebSocket | null} */
  #socket = null;
  /** Whatever is awaited: the next dial, an answer, or the next line. */
  #timer = 0;
  #delay = FIRST_DELAY_MS;
  #joinedAt = Infinity;
  /** @type {Set<string>} the ids of the latest lines, since Twitch may deliver one twice */
  #seen = new Set();

  /**
   * @param {string} channel as `channelName` gives it
   * @param {(userId: string, text: string) => void} onLine
   * @param {() => void} onState
   */
  constructor(channel, onLine, onState) {
    this.channel = channel;
    this.#onLine = onLine;
    this.#onState = onState;
    this.#dial();
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #dial() {
    const socket = new WebSocket(ADDRESS);
    this.#socket = socket;
    socket.onopen = () => {
      socket.send("CAP REQ :twitch.tv/tags twitch.tv/commands");
      socket.send(`NICK justinfan${10_000 + Math.floor(Math.random() * 90_000)}`);
      socket.send(`JOIN #${this.channel}`);
    };
    socket.onmessage = ({ data }) => {
      for (const line of readLines(data)) if (this.#socket === socket) this.#take(line);
      if (this.state === "connected") this.#after(QUIET_MS, () => this.#probe());
    };
    socket.onclose = () => this.#redial("reconnecting");
    this.#after(ANSWER_MS, () => this.#redial("reconnecting"));
  }

  /** @param {import("./irc.js").IrcLine} line */
  #take({ tags, command, target, text }) {
    const ours = target === `#${this.channel}`;
    if (command === "PING") this.#socket?.send(`PONG :${text || target}`);
    else if (command === "RECONNECT") this.#redial("reconnecting");
    else if (tags.get("msg-id") === "msg_channel_suspended") this.#redial("suspended");
    else if (command === "PRIVMSG" && ours) this.#hear(tags, text);
    else if (command === "ROOMSTATE" && ours && this.state !== "connected") {
      this.#joinedAt = performance.now();
      this.#setState("connected");
    } else if (command === "001") {
      // Twitch has welcomed us. To a channel that does not exist, it answers nothing more.
      this.#after(ANSWER_MS, () => this.#redial("unknown"));
    }
  }

  /**
   * @param {Map<string, string>} tags
   * @param {string} text
   */
  #hear(tags, text) {
    const [id, user] = [tags.get("id"), tags.get("user-id")];
    if (!user || (id && this.#seen.has(id))) return;
    if (id) this.#seen.add(id);
    if (this.#seen.size > REMEMBERED_LINES) this.#seen.delete(this.#seen.keys().next().value ?? "");
    this.#onLine(user, text);
  }

  /** A quiet chat and a dead link look alike, until one is asked to answer. */
  #probe() {
    this.#socket?.send("PING :cosweep");
    this.#after(ANSWER_MS, () => this.#redial("reconnecting"));
  }

  /** @param {ChatState} state what to show meanwhile */
  #redial(state) {
    this.close();
    // A connection that drops at once has not earned a fresh, short delay.
    if (performance.now() - this.#joinedAt > ANSWER_MS) this.#delay = FIRST_DELAY_MS;
    if (state !== "reconnecting") this.#delay = LONGEST_DELAY_MS;
    this.#joinedAt = Infinity;
    this.#after(this.#delay, () => this.#dial());
    this.#delay = Math.min(this.#delay * 2, LONGEST_DELAY_MS);
    this.#setState(state);
  }

  /**
   * @param {number} delay
   * @param {() => void} act
   */
  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }

  /** @param {ChatState} state */
  #setState(state) {
    this.state = state;
    this.#onState();
  }
}
