/** The host's view of those who ask for a seat, with Admit and Decline. */

import { byId, html, setText } from "../../shared/dom.js";
import { copy } from "../../shared/markup.js";
import { keyed, redrawIn } from "../../shared/render.js";
import { number, t } from "../../shared/words.js";
import { sendAsHost } from "./commands.js";

/** @import { Page } from "../page.js" */

/**
 * @typedef {object} Row
 * @property {string} knock
 * @property {string} name
 * @property {string} [answer] the one that this page sent
 * @property {boolean} [gone] One who goes leaves a gap for a while, so that a press that was
 *   meant for them does not meet the next in line.
 */

const GAP_MS = 2000;
const MAX_ROWS = 200;

/** @param {Page} page */
export function mountQueue(page) {
  const { game, note } = page;
  const list = byId("queue");
  const waiting = () => (game.state.settings.knocking && game.latest("knocks")?.waiting) || [];
  /** @type {Row[]} */
  let rows = [];
  let gapsUntil = 0;

  game.onMessage("knocks", ({ waiting }) => {
    if (waiting.length && rows.every(({ gone }) => gone)) {
      note.flash(t("Someone asks for a seat: see Host."));
    }
  });

  const followQueue = () => {
    const before = new Map(rows.map((row) => [row.knock, row]));
    const now = waiting().map((knock) =>
      Object.assign(before.get(knock.knock) ?? {}, knock, { gone: false }),
    );
    /** @type {Row[]} */
    const next = [...now];
    for (const [at, row] of rows.entries()) {
      if (next.includes(row)) continue;
      if (!row.gone) gapsUntil = performance.now() + GAP_MS;
      next.splice(at, 0, Object.assign(row, { gone: true }));
    }
    const aiming = matchMedia("(hover: hover)").matches && list.matches(":hover");
    const keepsGaps = (aiming || performance.now() < gapsUntil) && next.length <= MAX_ROWS;
    rows = keepsGaps ? next : now;
    if (rows.length > now.length) redrawIn(GAP_MS);
  };

  page.render(() => {
    if (rows.length || waiting().length) followQueue();
    const hadFocus = list.contains(document.activeElement);
    const create = (/** @type {Row} */ row) =>
      row.gone ? html("li", { class: "gap" }) : createRow(page, row);
    keyed(list, rows, ({ knock, gone }) => `${knock} ${gone}`, create, showRow);
    // Not the next Admit, which a held key would press too.
    if (hadFocus && !list.contains(document.activeElement)) byId("queue-title").focus();

    const n = waiting().length;
    byId("queue-section").hidden = !game.state.settings.knocking;
    setText(byId("queue-title"), n ? t("Asking for a seat ({n})", { n }) : t("Nobody is waiting"));
    for (const count of document.querySelectorAll(".waiting")) setText(count, n ? number(n) : "");
  });
}

/**
 * @param {Page} page
 * @param {Row} row
 */
function createRow(page, row) {
  const element = copy("queue-row");
  for (const button of element.querySelectorAll("button")) {
    button.addEventListener("click", async () => {
      if (row.answer) return;
      const type = button.value === "admit" ? "admit" : "decline";
      row.answer = type;
      if (await sendAsHost(page, { type, knock: row.knock })) delete row.answer;
    });
  }
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {Row} row
 */
function showRow(element, { name, answer, gone }) {
  if (gone) {
    const answered = answer === "admit" ? t("Admitted") : t("Declined");
    return setText(element, answer ? answered : t("No longer waiting"));
  }
  for (const label of element.querySelectorAll("bdi")) setText(label, name);
  const [admit, decline] = element.querySelectorAll("button");
  admit.ariaLabel = admit.title = t("Admit {name}", { name });
  decline.ariaLabel = decline.title = t("Decline {name}", { name });
}
