/** The list of mines that were hit. Choosing one shows the board as it stood just before. */

import { cellName } from "../board/cells.js";
import { badge } from "../shared/badge.js";
import { button, byId, html, setText } from "../shared/dom.js";
import { count, nameOf } from "../shared/format.js";
import { explainHit } from "./verdicts.js";

/** @import { Hit, Report } from "../protocol.js" */

const FIRST_SHOWN = 3;

/**
 * @param {Report} report
 * @param {(hit: Hit) => void} show
 */
export function showPostMortem({ hits, players, status, settings }, show) {
  byId("post-mortem").hidden = hits.length === 0;
  // A team can lose a race with lives to spare.
  const fatal = status === "lost" && (!settings.teams || hits.length >= settings.lives);
  const losing = fatal ? hits.at(-1) : undefined;
  const cards = (losing ? [losing, ...hits.slice(0, -1)] : hits).map((hit) => {
    const { title, text } = explainHit(hit, players);
    const name = html("bdi", {}, nameOf(players, hit.player));
    return html(
      "li",
      { class: "verdict" },
      html(
        "p",
        { class: "row" },
        badge(hit.player),
        html("span", {}, name, ` hit ${cellName(hit.row, hit.col)} `),
        hit === losing && hits.length > 1 && html("span", { class: "chip" }, "Last life"),
      ),
      html("p", {}, html("b", {}, `${title}. `), text),
      button({ class: "button small" }, () => show(hit), "Show me"),
    );
  });
  const [more, rest] = [byId("more-hits"), cards.slice(FIRST_SHOWN)];
  byId("hits").replaceChildren(...cards.slice(0, FIRST_SHOWN));
  more.hidden = rest.length === 0;
  setText(more, `Show ${count(rest.length, "more mine")}`);
  more.addEventListener("click", () => {
    byId("hits").append(...rest);
    more.hidden = true;
    rest[0].querySelector("button")?.focus();
  });
}
