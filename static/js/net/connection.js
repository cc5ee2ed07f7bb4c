/** A game's or the world's socket, which reconnects by itself, settles each command and keeps the server's time. */

import { checkVersion, holdReloadWhile } from "../shared/upgrade.js";
import { t } from "../shared/words.js";
import { address } from "./addresses.js";
import { dial } from "./dial.js";

/** @import { Command, Problem, ServerMessage, Signal, WorldCommand, WorldMessage, WorldSignal } from "../protocol.js" */

/** @typedef {"connecting" | "live" | "reconnecting" | "closed"} ConnectionState */

/**
 * @template Message
 * @typedef {object} Listener
 * @property {"snapshot" | "world"} [readyOn] the message that completes a join; a game's by default
 * @property {() => object} hello the key, token and name to say hello with
 * @property {() => object[]} [behindHello] what to send without waiting for the welcome
 * @property {(message: Message) => void} onMessage
 * @property {(state: ConnectionState, why?: Problem) => void} onState `why` is what the server said last
 */

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 5000;
// A connection that dies younger than this does not earn a fresh, short delay.
const STEADY_MS = 5000;
const HEARTBEAT_MS = 10_000;
const ANSWER_MS = 6000;
const WAKING_ANSWER_MS = 3000;
// A command that meets silence is followed by a probe, and then by a warning.
const PROBE_AFTER_MS = 800;
const WARN_AFTER_MS = 2300;
const FIRST_DIAL_MS = 15_000;
const REDIAL_MS = 5000;
// A large board takes its time to load and to arrive.
const JOINING_MS = 30_000;
const MAX_PENDING = 512;

const NOT_FOUND = 4404;
// A game that is missing may be back once its server has the right store, or a backup.
const MISSING_DELAY_MS = 20_000;

/** @template {ServerMessage | WorldMessage} [Message=ServerMessage] */
export class Connection {
  /** @type {ConnectionState} */
  state = "connecting";
  #url;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, (refusal: Problem | null) => void>} */
  #pending = new Map();
  #lastId = 0;
  /** Whether this socket has had its snapshot. It may have fallen silent since. */
  #joined = false;
  /** @type {AbortController | null} */
  #healthCheck = null;
  /** @type {AbortController | null} */
  #running = null;
  #redialTimeout = REDIAL_MS;
  /** @type {number[]} */
  #silenceTimers = [];
  /** @type {Problem | undefined} */
  #closeReason;
  #delay = FIRST_DELAY_MS;
  #liveSince = Infinity;
  #retry = 0;
  #deadline = 0;
  #askedAt = 0;
  #clockOffset = Date.now() - performance.now();

  /**
   * @param {string} url
   * @param {Listener<Message>} listener
   */
  constructor(url, listener) {
    this.#url = url;
    this.#listener = listener;
    holdReloadWhile(() => this.state !== "live" || this.#pending.size > 0);
  }

  start() {
    this.#expectAnswer(FIRST_DIAL_MS);
    this.#connect();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const heartbeat = setInterval(() => this.#probe(ANSWER_MS), HEARTBEAT_MS);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    const wake = () => document.hidden || this.#wake();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("pageshow", (event) => event.persisted && wake(), { signal });
    addEventListener("offline", () => this.#probe(WAKING_ANSWER_MS), { signal });
  }

  /** Close the socket, until `start` is called again. */
  stop() {
    this.#running?.abort();
    this.#disconnect();
    this.#setState("connecting");
  }

  /** The server's clock, in Unix milliseconds. */
  get now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * Resolves once the command is settled and its effect has arrived: to its refusal, or null.
   * @param {Command | WorldCommand} command
   * @returns {Promise<Problem | null>}
   */
  command(command) {
    if (!this.#joined || this.#pending.size >= MAX_PENDING) {
      return Promise.resolve({
        code: "offline",
        message: t("Not connected, so that was not sent."),
      });
    }
    const id = ++this.#lastId;
    this.#send({ ...command, id });
    this.#watchForSilence();
    return new Promise((settle) => this.#pending.set(id, settle));
  }

  /** @param {Signal | WorldSignal} signal */
  signal(signal) {
    if (this.#joined) this.#send(signal);
  }

  /** Give this socket up, and get a fresh snapshot on another. */
  restart() {
    this.#disconnect();
    if (performance.now() - this.#liveSince > STEADY_MS) this.#delay = FIRST_DELAY_MS;
    this.#liveSince = Infinity;
    this.#redialIn(this.#delay);
    this.#delay = Math.min(this.#delay * 2, LONGEST_DELAY_MS);
    this.#setState("reconnecting");
  }

  /** Say hello again at once, as someone else or for another team's board. */
  rejoin() {
    this.#disconnect();
    this.#setState("connecting");
    this.#redial();
  }

  /** @param {number} delay cut short at random, so that a crowd does not return in step */
  #redialIn(delay) {
    this.#retry = setTimeout(() => this.#redial(), delay * (0.5 + Math.random() / 2));
  }

  /** Firefox delays each socket after one that failed, so none is opened until the server is up. */
  async #redial() {
    clearTimeout(this.#retry);
    this.#expectAnswer(this.#redialTimeout);
    this.#healthCheck = new AbortController();
    const { signal } = this.#healthCheck;
    const reply = await fetch(address("healthz"), { cache: "no-store", signal }).catch(() => null);
    if (signal.aborted) return;
    // A proxy may keep the route to itself, so any answer but a server's failure will do.
    if (reply && reply.status < 500) this.#connect();
    else this.restart();
  }

  #connect() {
    const socket = dial(this.#url);
    this.#socket = socket;
    this.#closeReason = undefined;
    const greet = () => {
      // A server that opens the socket but is slow to welcome gets longer the next time.
      this.#redialTimeout = Math.min(this.#redialTimeout * 2, JOINING_MS);
      this.#send({ type: "hello", v: 1, ...this.#listener.hello() });
      for (const message of this.#listener.behindHello?.() ?? []) this.#send(message);
    };
    if (socket.readyState === WebSocket.OPEN) greet();
    else socket.onopen = greet;
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (code < 4400 || code > 4499) return this.restart();
      this.#disconnect();
      if (code === NOT_FOUND) this.#redialIn(MISSING_DELAY_MS);
      this.#setState("closed");
    };
  }

  #disconnect() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }
    this.#joined = false;
    this.#healthCheck?.abort();
    this.#healthCheck = null;
    clearTimeout(this.#retry);
    this.#stopWaiting();
    const message = t("The connection dropped before an answer came.");
    for (const settle of this.#pending.values()) settle({ code: "unanswered", message });
    this.#pending.clear();
  }

  /** @param {Message} message */
  #receive(message) {
    this.#joined ||= message.type === (this.#listener.readyOn ?? "snapshot");
    if (this.#joined) this.#stopWaiting();
    if (message.type === "welcome") {
      this.#redialTimeout = REDIAL_MS;
      this.#expectAnswer(JOINING_MS);
      this.#clockOffset = message.now - performance.now();
    } else if (message.type === "time") {
      this.#clockOffset = message.now - (this.#askedAt + performance.now()) / 2;
    } else if (message.type === "error") {
      if (message.id === null) this.#closeReason = message;
      else this.#settle(message.id, message);
    }
    this.#listener.onMessage(message);
    if (this.#joined && this.state !== "live") {
      if (this.state === "reconnecting") checkVersion();
      this.#liveSince = performance.now();
      this.#setState("live");
    }
    for (const id of this.#pending.keys()) {
      if (id > (message.ack ?? 0)) break;
      this.#settle(id, null);
    }
    if (this.#pending.size) this.#watchForSilence();
  }

  /**
   * @param {number} id
   * @param {Problem | null} refusal
   */
  #settle(id, refusal) {
    this.#pending.get(id)?.(refusal);
    this.#pending.delete(id);
  }

  /** A socket that slept may be dead without knowing, and the page's clock may have stood still. */
  #wake() {
    if (this.state === "reconnecting" && !this.#socket && !this.#healthCheck) this.#redial();
    else this.#probe(WAKING_ANSWER_MS);
  }

  /** @param {number} timeout */
  #probe(timeout) {
    if (!this.#joined || this.#deadline) return;
    this.#askedAt = performance.now();
    this.signal({ type: "clock" });
    this.#expectAnswer(timeout);
  }

  /** Some commands take seconds, so only a silence that a probe does not end is a fault. */
  #watchForSilence() {
    if (this.#silenceTimers.length) return;
    this.#silenceTimers = [
      setTimeout(() => this.#probe(ANSWER_MS - PROBE_AFTER_MS), PROBE_AFTER_MS),
      setTimeout(() => this.#setState("reconnecting"), WARN_AFTER_MS),
    ];
  }

  #stopWaiting() {
    for (const timer of [this.#deadline, ...this.#silenceTimers]) clearTimeout(timer);
    this.#deadline = 0;
    this.#silenceTimers = [];
  }

  /** @param {number} timeout */
  #expectAnswer(timeout) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.restart(), timeout);
  }

  /** @param {object} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** @param {ConnectionState} state */
  #setState(state) {
    this.state = state;
    this.#listener.onState(state, this.#closeReason);
  }
}
