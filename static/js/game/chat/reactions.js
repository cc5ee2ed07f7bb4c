/** Six reactions to send, and those that others sent just now. None is drawn over the board. */

import { byId, html, setText } from "../../shared/dom.js";
import { intl } from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { keyed, redraw } from "../../shared/render.js";
import { list, tn } from "../../shared/words.js";
import styles from "./reactions.css" with { type: "css" };
import markup from "./reactions.html" with { type: "text" };

/** @import { Emoji, Reactions } from "../../protocol.js" */

/** @type {Emoji[]} */
const EMOJI = ["cheer", "laugh", "wow", "oops", "think", "heart"];
const SHOWN_MS = 4000;
const MAX_NAMED = 2;

/** @param {import("../page.js").Page} page */
export function mountReactions(page) {
  const { game, connection } = page;
  document.adoptedStyleSheets.push(styles);
  place(markup, "reactions");
  const buttons = EMOJI.map((emoji) => {
    const button = byId(`react-${emoji}`);
    button.addEventListener("click", () => connection.signal({ type: "react", emoji }));
    const [face, counter] = button.children;
    return { emoji, glyph: face.textContent, counter };
  });

  /** @type {Reactions[]} */
  const recent = [];
  game.onMessage("reactions", (batch) => {
    recent.push(batch);
    setTimeout(() => recent.shift() && redraw(), SHOWN_MS);
  });

  page.render(() => {
    const compact = intl(Intl.NumberFormat, { notation: /** @type {const} */ ("compact") });
    const sums = buttons.map((button) => ({ ...button, ...sum(recent, button.emoji) }));
    for (const { counter, total } of sums) setText(counter, total ? compact.format(total) : "");
    const shown = sums.filter(({ total }) => total > 0).sort((a, b) => b.total - a.total);
    setText(byId("reacted-folded"), shown.map(({ glyph }) => glyph).join(""));
    keyed(
      byId("reacted"),
      // Watchers show only in the totals, or a crowd would keep the chat full of chips.
      shown.filter(({ players }) => players.length > 0),
      ({ emoji }) => emoji,
      () => html("span", { class: "chip" }),
      (chip, { glyph, players }) => {
        const names = players.map((player) => `\u2068${game.nameOf(player)}\u2069`);
        const many = tn("{n} player", "{n} players", names.length);
        setText(chip, `${glyph} ${names.length > MAX_NAMED ? many : list(names)}`);
      },
    );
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
