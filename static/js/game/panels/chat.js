/** The players' chat: its lines, the count of unread ones, and the field to write in. */

import styles from "../../../css/chat.css" with { type: "css" };
import { badge } from "../../shared/badge.js";
import { button, byId, html, icon, setText } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { watchEvents } from "./chat_events.js";
import { fitAboveKeyboard } from "./on_screen_keyboard.js";

/** @import { Chat, ChatLine } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { ChatEvent } from "./chat_events.js" */

/** @typedef {{at: number, player: number, node: HTMLElement, id?: number}} Entry events have no id */

document.adoptedStyleSheets.push(styles);

const MAX_LINES = 100;
const MAX_EVENTS = 30;
const MAX_TEXT = 300;
const AT_END_PX = 24;
// The server takes a line a second, and this leaves room for an uneven network.
const SPACING_MS = 1050;

/** @param {Page} page */
export function mountChat(page) {
  const lines = new ChatLines(page);
  const problem = html("small", { id: "chat-problem", class: "error", role: "alert" });
  byId("chat").append(lines.element, problem, buildForm(page, problem, lines));
  const { layout, stage } = page;
  layout.onChatToggle(() => {
    stage.cameraController.shrinks =
      layout.compact && layout.chatVisible && !stage.camera.overflows;
  });
}

class ChatLines {
  #game;
  #layout;
  #list = html("div", { id: "chat-lines", role: "log", "aria-label": "Chat", tabindex: 0 });
  #jump = button({ id: "chat-jump", class: "chip", hidden: true }, () => this.showEnd());
  element = html("div", { class: "chat-window" }, this.#list, this.#jump);
  /** @type {Entry[]} oldest first */
  #entries = [];
  /** @type {number | null} the last line that was seen; null until the first lines come */
  #readId = null;
  #following = true;

  /** @param {Page} page */
  constructor({ game, layout }) {
    this.#game = game;
    this.#layout = layout;
    game.onMessage("chat", (chat) => this.#take(chat));
    watchEvents(game, (event) => this.#add([this.#eventEntry(event)]));
    game.track(
      () => game.state.players,
      () => this.#renameEvents(),
    );
    layout.onChatToggle(() => this.showEnd());
    document.addEventListener("visibilitychange", () => this.#countUnread());
    new ResizeObserver(() => this.#following && this.showEnd()).observe(this.#list);
    this.#list.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.#list;
      this.#following = scrollHeight - scrollTop - clientHeight < AT_END_PX;
      this.#countUnread();
    });
  }

  showEnd() {
    this.#following = true;
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#countUnread();
  }

  /** @param {Chat} chat */
  #take({ lines, all }) {
    if (all) {
      const ids = new Set(lines.map(({ id }) => id));
      this.#keep(({ id }) => id === undefined || ids.has(id));
      this.#readId = Math.min(this.#readId ?? Infinity, lines.at(-1)?.id ?? 0);
    }
    const held = new Set(this.#entries.map(({ id }) => id));
    this.#add(lines.filter(({ id }) => !held.has(id)).map(lineEntry));
  }

  /** @param {Entry[]} entries */
  #add(entries) {
    for (const entry of entries) {
      // Lines keep the order of their ids, and events stand among them by their time.
      const before = this.#entries.findLastIndex((other) =>
        entry.id && other.id ? other.id < entry.id : other.at <= entry.at,
      );
      this.#list.insertBefore(entry.node, this.#entries[before + 1]?.node ?? null);
      this.#entries.splice(before + 1, 0, entry);
    }
    const lines = this.#entries.filter(({ id }) => id !== undefined).slice(-MAX_LINES);
    const events = this.#entries.filter(({ id }) => id === undefined).slice(-MAX_EVENTS);
    const kept = new Set([...lines, ...events]);
    this.#keep((entry) => kept.has(entry));
    if (this.#following) this.showEnd();
    else this.#countUnread();
  }

  /** @param {(entry: Entry) => boolean} stays */
  #keep(stays) {
    for (const entry of this.#entries) if (!stays(entry)) entry.node.remove();
    this.#entries = this.#entries.filter(stays);
  }

  /** Events use the present name, so that one which was changed or erased is gone from them. */
  #renameEvents() {
    for (const { id, player, node } of this.#entries) {
      const name = node.querySelector("bdi");
      if (id === undefined && name) setText(name, this.#game.nameOf(player));
    }
    this.#countUnread();
  }

  #countUnread() {
    const lines = this.#entries.filter(({ id }) => id !== undefined);
    if (this.#layout.chatVisible && this.#following && !document.hidden) {
      this.#readId = lines.at(-1)?.id ?? this.#readId;
    }
    const unread = lines.filter(
      ({ id = 0, player }) => id > (this.#readId ?? 0) && player !== this.#game.me,
    );
    setText(byId("unread"), unread.length ? String(unread.length) : "");
    setText(this.#jump, `${count(unread.length, "new line")} ↓`);
    this.#jump.hidden = this.#following || unread.length === 0;
    const words = (unread.at(-1) ?? this.#entries.at(-1))?.node.lastElementChild;
    const copies = [...(words?.childNodes ?? [])].map((node) => node.cloneNode(true));
    byId("chat-preview").replaceChildren(...copies);
  }

  /**
   * @param {ChatEvent} event
   * @returns {Entry}
   */
  #eventEntry({ player, deed }) {
    const words = html("span", {}, html("bdi", {}, this.#game.nameOf(player)), ` ${deed}`);
    const node = html("p", { class: "chat-event" }, words);
    return { at: this.#game.connection.now, player, node };
  }
}

/**
 * A name and a text are each isolated, so that neither's direction can reorder the other.
 * @param {ChatLine} line
 * @returns {Entry}
 */
function lineEntry({ id, player, name, text, at }) {
  const speaker = html("bdi", { class: "speaker" }, name);
  const words = html("span", {}, speaker, ": ", html("bdi", { class: "said" }, text));
  const title = new Date(at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  return { id, at, player, node: html("p", { class: "chat-line", title }, badge(player), words) };
}

/**
 * @param {Page} page
 * @param {HTMLElement} problem
 * @param {ChatLines} lines
 */
function buildForm({ game, connection, layout, shortcuts }, problem, lines) {
  const field = html("input", {
    id: "chat-text",
    "aria-label": "Say something to the crew",
    placeholder: "Say something",
    maxlength: MAX_TEXT,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
  });
  const send = html("button", { class: "tool", title: "Send" }, icon("arrow"));
  const form = html("form", { id: "chat-form", class: "row" }, field, send);

  /** @param {string} text */
  const say = async (text) => {
    const refusal = await connection.command({ type: "say", text });
    setText(problem, refusal?.message ?? "");
    if (refusal) field.value = `${text} ${field.value}`.trim();
    else await new Promise((resume) => setTimeout(resume, SPACING_MS));
  };
  let sending = Promise.resolve();
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    field.focus();
    lines.showEnd();
    if (text) sending = sending.then(() => say(text));
  });
  // The field keeps the focus, or a phone's keyboard would close and open again.
  send.addEventListener("mousedown", (press) => press.preventDefault());
  fitAboveKeyboard(field);
  field.addEventListener("input", () => setText(problem, ""));
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) byId("board").focus();
  });
  shortcuts.set("t", () => {
    if (game.me === null) return;
    layout.openChat();
    field.focus();
  });
  const racing = () => game.myTeam !== null && game.state.started_at !== null && !game.over;
  game.track(racing, () => {
    field.placeholder = racing() ? "Say something to your team" : "Say something";
  });
  return form;
}
