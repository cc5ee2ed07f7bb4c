/** The host's view of those who ask for a seat, with Admit and Decline. */

import { button, html, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host_commands.js";

/** @import { WaitingKnock } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

const GAP_MS = 2000;
const MAX_GAPS = 100;

/** @param {Page} page */
export function buildQueue(page) {
  const { game, layout, note } = page;
  const heading = html("h3", { tabindex: -1 });
  const list = html("ul", { id: "queue" });
  const section = html("div", { id: "queue-section", class: "stack", hidden: true }, heading, list);
  /** @type {Map<string, HTMLElement>} a row is kept, so that a press on it survives any update */
  const rows = new Map();
  let closing = 0;

  /** One who goes leaves a gap while the host may be aiming, so that no press meets the next. */
  const closeGaps = () => {
    const gaps = list.querySelectorAll(".gap");
    const aiming = matchMedia("(hover: hover)").matches && list.matches(":hover");
    if (aiming && gaps.length <= MAX_GAPS) closing = setTimeout(closeGaps, GAP_MS);
    else for (const gap of gaps) gap.remove();
  };
  /** @param {HTMLElement} row */
  const leaveGap = (row) => {
    if (!row.offsetHeight || getComputedStyle(row).visibility !== "visible") return row.remove();
    row.style.height = `${row.offsetHeight}px`;
    row.classList.add("gap");
    row.replaceChildren(row.dataset.answer ?? "No longer waiting");
    clearTimeout(closing);
    closing = setTimeout(closeGaps, list.children.length > 2 * MAX_GAPS ? 0 : GAP_MS);
  };

  /** @param {WaitingKnock[]} waiting */
  const draw = (waiting) => {
    const hadFocus = list.contains(document.activeElement);
    if (rows.size === 0 && waiting.length > 0) note.flash("Someone asks for a seat: see Host.");
    for (const [knock, row] of rows) {
      if (waiting.some((each) => each.knock === knock)) continue;
      leaveGap(row);
      rows.delete(knock);
    }
    /** @type {HTMLElement | null} */
    let next = null;
    for (const { knock, name } of waiting.toReversed()) {
      /** @type {HTMLElement} */
      const row = rows.get(knock) ?? list.insertBefore(buildRow(page, knock), next);
      rows.set(knock, row);
      nameRow(row, name);
      next = row;
    }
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
  /** @param {"admit" | "decline"} type */
  const answer = (type) => async () => {
    if (row.dataset.answer) return;
    row.dataset.answer = type === "admit" ? "Admitted" : "Declined";
    if (await sendAsHost(page, { type, knock })) delete row.dataset.answer;
  };
  const row = html(
    "li",
    { class: "row" },
    html("div", { class: "who" }, html("bdi")),
    button({ class: "button small primary", "data-verb": "Admit" }, answer("admit"), "Admit"),
    button({ class: "button small", "data-verb": "Decline" }, answer("decline"), "Decline"),
  );
  return row;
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
