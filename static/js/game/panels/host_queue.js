/** The host's view of those who ask for a seat, with Admit and Decline. */

import { button, html, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host_commands.js";

/** @import { WaitingKnock } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function buildQueue(page) {
  const { game, layout, note } = page;
  const heading = html("h3", { tabindex: -1 });
  const list = html("ul", { id: "queue" });
  const section = html("div", { id: "queue-section", class: "stack", hidden: true }, heading, list);
  /** @type {Map<string, HTMLElement>} a row is kept, so that a press on it survives any update */
  const rows = new Map();

  /** @param {WaitingKnock[]} waiting */
  const draw = (waiting) => {
    const hadFocus = list.contains(document.activeElement);
    if (rows.size === 0 && waiting.length > 0) note.flash("Someone asks for a seat: see Host.");
    for (const [knock, row] of rows) {
      if (waiting.some((each) => each.knock === knock)) continue;
      row.remove();
      rows.delete(knock);
    }
    waiting.forEach(({ knock, name }, place) => {
      const row = rows.get(knock) ?? buildRow(page, knock);
      rows.set(knock, row);
      nameRow(row, name);
      if (list.children[place] !== row) list.insertBefore(row, list.children[place] ?? null);
    });
    setText(
      heading,
      waiting.length ? `Asking for a seat (${waiting.length})` : "Nobody is waiting",
    );
    layout.setWaiting(waiting.length);
    // Not the next Admit, which a held key would press too.
    if (hadFocus && !list.contains(document.activeElement)) heading.focus();
  };
  game.onMessage("knocks", ({ waiting }) => draw(waiting));
  game.track(
    () => game.state.settings.knocking,
    () => {
      section.hidden = !game.state.settings.knocking;
      draw(section.hidden ? [] : (game.latest("knocks")?.waiting ?? []));
    },
  );
  return section;
}

/**
 * @param {Page} page
 * @param {string} knock
 */
function buildRow(page, knock) {
  let answering = false;
  /** @param {"admit" | "decline"} type */
  const answer = (type) => async () => {
    if (answering) return;
    answering = true;
    if (await sendAsHost(page, { type, knock })) answering = false;
  };
  return html(
    "li",
    { class: "row" },
    html("div", { class: "who" }, html("bdi")),
    button({ class: "button small primary", "data-verb": "Admit" }, answer("admit"), "Admit"),
    button({ class: "button small", "data-verb": "Decline" }, answer("decline"), "Decline"),
  );
}

/**
 * @param {HTMLElement} row
 * @param {string} name
 */
function nameRow(row, name) {
  for (const label of row.querySelectorAll("bdi")) setText(label, name);
  for (const control of row.querySelectorAll("button")) {
    control.ariaLabel = control.title = `${control.dataset.verb} ${name}`;
  }
}
