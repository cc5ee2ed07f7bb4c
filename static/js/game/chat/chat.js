/** The players' chat: its lines, the count of unread ones, and what folds away without company. */

import { badge } from "../../shared/badge.js";
import { byId, html, setText } from "../../shared/dom.js";
import { intl } from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { keyed, redraw } from "../../shared/render.js";
import { language, number, t, tn } from "../../shared/words.js";
import styles from "./chat.css" with { type: "css" };
import markup from "./chat.html" with { type: "text" };
import { mountComposer } from "./composer.js";
import { watchEvents } from "./events.js";
import { ChatLog } from "./log.js";
import { mountReactions } from "./reactions.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */
/** @import { Entry } from "./log.js" */

const AT_END_PX = 24;

/** @param {Page} page */
export function mountChat(page) {
  const { game, layout, stage } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup, "chat");
  const log = new ChatLog(game);
  watchEvents(game, (event) => log.addEvent(event));
  mountReactions(page);
  mountComposer(page, log);

  const list = byId("chat-lines");
  /** Whether the list keeps to its end, which it does until its reader scrolls back. */
  let following = true;
  const follow = () => {
    following = true;
    list.scrollTop = list.scrollHeight;
  };
  byId("chat-jump").addEventListener("click", follow);
  byId("toggle-chat").addEventListener("click", follow);
  byId("chat-form").addEventListener("submit", follow);
  new ResizeObserver(() => following && follow()).observe(list);
  new MutationObserver(() => following && follow()).observe(list, { childList: true });
  list.addEventListener("scroll", () => {
    following = list.scrollHeight - list.scrollTop - list.clientHeight < AT_END_PX;
    redraw();
  });

  page.render(() => {
    const { entries } = log;
    keyed(list, entries, keyOf, createRow, (row, entry) => {
      showWords(game, /** @type {Element} */ (row.lastElementChild), entry);
    });
    byId("chat-empty").hidden = entries.length > 0;

    if (layout.chatVisible && following) log.markRead();
    const { unread } = log;
    setText(byId("unread"), unread.length ? number(unread.length) : "");
    setText(byId("chat-jump"), tn("{n} new line ↓", "{n} new lines ↓", unread.length));
    byId("chat-jump").hidden = following || unread.length === 0;
    const latest = unread.at(-1) ?? entries.at(-1);
    showWords(game, byId("chat-preview"), latest);

    const noChat = hasTableToSelf(game) && log.lines.length === 0 && !isWriting();
    document.body.classList.toggle("no-chat", noChat);
    document.body.classList.toggle("alone", noChat && game.presence.watchers === 0);
    // A phone's open chat takes room from the board, and a board that was whole should stay so.
    if (!layout.compact || !layout.chatVisible) stage.cameraController.shrinks = false;
    else if (!stage.camera.overflows) stage.cameraController.shrinks = true;
  });
}

/**
 * Seats count, whether online or not, so that the page does not jump when a friend reloads.
 * @param {Game} game
 */
function hasTableToSelf({ me, state }) {
  return me !== null && state.players.every(({ id, bot, crowd }) => id === me || bot || crowd);
}

function isWriting() {
  return byId("chat-text", HTMLInputElement).value !== "";
}

/** @param {Entry} entry */
function keyOf({ key }) {
  return key;
}

/** @param {Entry} entry */
function createRow({ player, line }) {
  const kind = line ? "chat-line" : "chat-event";
  return html("p", { class: kind }, line && badge(player), html("span"));
}

/**
 * The words are built again only for another entry, name or language, so that they can be selected.
 * @param {Game} game
 * @param {Element} element
 * @param {Entry} [entry]
 */
function showWords(game, element, entry) {
  if (!entry) return element.replaceChildren();
  const { player, line, at } = entry;
  const hasLeft = line && !game.state.players.some(({ id }) => id === player);
  const name = hasLeft ? line.name : game.nameOf(player);
  keyed(
    element,
    [entry],
    ({ key }) => `${key} ${language()} ${name}`,
    () => {
      const time = intl(Intl.DateTimeFormat, { timeStyle: /** @type {const} */ ("short") });
      return html("span", { title: time.format(at) }, ...wordsOf(entry, name));
    },
  );
}

/**
 * A name and a text are each isolated, so that neither's direction can reorder the other.
 * @param {Entry} entry
 * @param {string} name
 */
function wordsOf({ line, event }, name) {
  if (!line) return event?.(html("bdi", {}, name)) ?? [];
  // Translators: Marks a line of chat that only the speaker's team can read.
  const mark = line.team_only ? [html("span", { class: "chip" }, t("Team only")), " "] : [];
  const speaker = html("bdi", { class: "speaker" }, name);
  return [...mark, speaker, ": ", html("bdi", { class: "said" }, line.text)];
}
