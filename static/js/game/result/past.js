/** The game's finished rounds, each a link to its replay. */

import { replayLink } from "../../net/addresses.js";
import { byId, setText } from "../../shared/dom.js";
import { duration, ending, shape } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { number, t } from "../../shared/words.js";
import markup from "./past.html" with { type: "text" };

/** @import { RoundListing } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

/** @param {import("../page.js").Page} page */
export function mountPast(page) {
  const { game } = page;
  place(markup, "past");
  page.render(() => {
    const played =
      game.latest("rounds")?.rounds.filter(({ started_at }) => started_at !== null) ?? [];
    byId("past").hidden = played.length === 0;
    keyed(
      byId("rounds"),
      played,
      ({ round }) => round,
      () => copy("past-round"),
      (row, round) => drawRound(game, row, round),
    );
  });
}

/**
 * @param {Game} game
 * @param {Element} row
 * @param {RoundListing} listing
 */
function drawRound(game, row, listing) {
  const { round, status, started_at, ended_at, places, winners = [] } = listing;
  const [link, stamp, title, board] = row.querySelectorAll("a, .stamp, b, small");
  const team = places?.find(({ players }) => players.includes(game.me ?? 0))?.team;
  // A race is nobody's loss. It is marked only for those who won it.
  const mood = places?.length ? winners.includes(team ?? 0) && "won" : status;
  const time = started_at !== null && ended_at !== null && duration(ended_at - started_at);
  link.setAttribute("href", replayLink(game.id, round, team));
  stamp.setAttribute("data-status", mood || "");
  setText(stamp, number(round));
  setText(title, [outcome(listing), time].filter(Boolean).join(" · "));
  setText(board, shape(listing));
}

/** @param {RoundListing} listing */
function outcome({ status, places, winners = [] }) {
  if (!places?.length) return ending(status);
  return winners.length === 1 ? t("Team {team} won", { team: winners[0] }) : t("A tie");
}
