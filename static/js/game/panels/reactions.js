/** Six reactions to send, and those that others sent just now. None is drawn over the board. */

import styles from "../../../css/reactions.css" with { type: "css" };
import { button, byId, html, setText } from "../../shared/dom.js";
import { count, list } from "../../shared/format.js";

/** @import { Emoji, Reactions } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

document.adoptedStyleSheets.push(styles);

/** @type {[Emoji, glyph: string, label: string][]} */
const REACTIONS = [
  ["cheer", "🎉", "Cheer"],
  ["laugh", "😂", "Laugh"],
  ["wow", "😮", "Wow"],
  ["oops", "😬", "Oops"],
  ["think", "🤔", "Think"],
  ["heart", "❤️", "Heart"],
];
const SHOWN_MS = 4000;
const MAX_NAMED = 2;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {Page} page */
export function mountReactions({ game, connection }) {
  const chips = html("div", { id: "reacted" });
  const folded = html("span", { id: "reacted-folded", "aria-hidden": "true" });
  byId("chat-form").before(chips);
  byId("unread").before(folded);

  const totals = REACTIONS.map(([emoji, glyph, label]) => {
    const total = html("span", { class: "reaction-total" });
    const face = html("span", { class: "glyph", "aria-hidden": "true" }, glyph);
    const attributes = { id: `react-${emoji}`, class: "tool", title: label, "aria-label": label };
    const send = () => connection.signal({ type: "react", emoji });
    byId("reactions").append(button(attributes, send, face, total));
    return total;
  });

  /** @type {Reactions[]} */
  const recent = [];
  const draw = () => {
    const sums = REACTIONS.map(([emoji, glyph]) => ({ glyph, ...sum(recent, emoji) }));
    sums.forEach(({ total }, place) => {
      setText(totals[place], total ? compact.format(total) : "");
    });
    const shown = sums.filter(({ total }) => total > 0).sort((a, b) => b.total - a.total);
    setText(folded, shown.map(({ glyph }) => glyph).join(""));
    // Watchers show only in the totals, or a crowd would keep the chat full of chips.
    const named = shown.filter(({ players }) => players.length > 0);
    chips.replaceChildren(
      ...named.map(({ glyph, players }) => {
        const names = players.map((player) => `\u2068${game.nameOf(player)}\u2069`);
        const who = names.length > MAX_NAMED ? [count(names.length, "player")] : names;
        return html("span", { class: "chip" }, `${glyph} ${list(who)}`);
      }),
    );
  };
  game.onMessage("reactions", (batch) => {
    if (!game.loaded) return;
    recent.push(batch);
    draw();
    setTimeout(() => recent.shift() && draw(), SHOWN_MS);
  });
}

/**
 * @param {Reactions[]} batches
 * @param {Emoji} emoji
 */
function sum(batches, emoji) {
  const sent = batches.flatMap(({ players }) => players).filter(([, which]) => which === emoji);
  const watchers = batches.reduce((total, batch) => total + (batch.watchers[emoji] ?? 0), 0);
  const players = [...new Set(sent.map(([player]) => player))];
  return { players, total: sent.length + watchers };
}
