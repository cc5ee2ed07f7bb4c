/** The list of mines that were hit. Choosing one shows the board as it stood just before. */

import { cellName } from "../board/cells.js";
import { badge } from "../shared/badge.js";
import { button, byId, html } from "../shared/dom.js";
import { nameOf } from "../shared/format.js";
import { explainHit } from "./verdicts.js";

/** @import { Hit, Report } from "../protocol.js" */

/**
 * @param {Report} report
 * @param {(hit: Hit) => void} show
 */
export function showPostMortem({ hits, players }, show) {
  byId("post-mortem").hidden = hits.length === 0;
  const cards = hits.map((hit) => {
    const { title, text } = explainHit(hit, players);
    const name = html("bdi", {}, nameOf(players, hit.player));
    return html(
      "li",
      { class: "verdict" },
      html(
        "p",
        { class: "row" },
        badge(hit.player),
        html("span", {}, name, ` hit ${cellName(hit.row, hit.col)}`),
      ),
      html("p", {}, html("b", {}, `${title}. `), text),
      button({ class: "button small" }, () => show(hit), "Show me"),
    );
  });
  byId("hits").replaceChildren(...cards);
}
