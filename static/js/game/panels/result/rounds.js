/** The game's finished rounds, each a link to its replay. */

import { replayLink } from "../../../net/addresses.js";
import { byId, html, icon } from "../../../shared/dom.js";
import { duration, ENDINGS, shape } from "../../../shared/format.js";

/** @import { RoundListing } from "../../../protocol.js" */
/** @import { Page } from "../../page.js" */

/** @param {Page} page */
export function mountRounds({ game }) {
  game.onMessage("rounds", ({ rounds }) => {
    const played = rounds.filter(({ started_at }) => started_at !== null);
    byId("past").hidden = played.length === 0;
    byId("rounds").replaceChildren(...played.map((round) => row(game.id, round)));
  });
}

/**
 * @param {string} game
 * @param {RoundListing} summary
 */
function row(game, summary) {
  const { round, status, started_at, ended_at } = summary;
  const time =
    started_at !== null && ended_at !== null ? ` in ${duration(ended_at - started_at)}` : "";
  return html(
    "li",
    {},
    html(
      "a",
      { class: "entry", href: replayLink(game, round) },
      html("span", { class: "stamp", "data-status": status }, String(round)),
      html(
        "span",
        { class: "who" },
        html("b", {}, ENDINGS[status] + time),
        html("small", {}, shape(summary)),
      ),
      icon("play"),
    ),
  );
}
