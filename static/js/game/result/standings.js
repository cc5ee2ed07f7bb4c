/** The table of standings, with what each player scored in the last round. */

import { byId, setText } from "../../shared/dom.js";
import { copy } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { isolated, number, t, tn } from "../../shared/words.js";
import { scoring } from "../heading/rules.js";

/** @import { GameState, Tally } from "../../protocol.js" */

/**
 * @param {import("../state/game.js").Game} game
 * @param {GameState} [last] how the last round ended, if this page saw it
 */
export function drawStandings(game, last) {
  const { standings, standings_rounds: rounds } = game.state;
  const none = standings.length === 0;
  byId("standings").hidden = none;
  byId("standings").classList.toggle("totals-only", !last);
  byId("no-standings").hidden = !none;
  setText(
    byId("no-standings"),
    `${t("The standings start when a round is won or lost.")} ${scoring()}`,
  );
  setText(
    byId("standings-title"),
    tn("Standings over {n} round", "Standings over {n} rounds", rounds),
  );
  setText(byId("last-round"), last ? t("Round {round}", { round: last.round }) : "");

  const scored = new Map(last?.points);
  const tallies = new Map(last?.result?.tallies.map((tally) => [tally.player, tally]));
  keyed(
    byId("standing-rows"),
    standings,
    ({ player }) => player,
    () => copy("standing"),
    (row, { player, points, wins }) => {
      const [rank, name, trophy, won, tally, round, total] =
        /** @type {NodeListOf<HTMLElement>} */ (
          row.querySelectorAll(".rank, bdi, .wins, b, .last-round")
        );
      // Equals share a rank.
      const ahead = standings.findIndex((other) => other.points === points && other.wins === wins);
      row.classList.toggle("own", player === game.me);
      setText(rank, number(ahead + 1));
      setText(name, game.nameOf(player));
      trophy.hidden = wins === 0;
      trophy.title = tn("{n} race won", "{n} races won", wins);
      setText(won, number(wins));
      setText(tally, describeTally(tallies.get(player)));
      setText(round, last ? signed(scored.get(player)) : "");
      setText(total, number(points));
    },
  );
}

/** @param {number | undefined} points */
function signed(points) {
  return points === undefined ? "–" : isolated(`${points > 0 ? "+" : ""}${number(points)}`);
}

/** @param {Tally | undefined} tally */
function describeTally(tally) {
  if (!tally) return "";
  return [
    tn("{n} cell", "{n} cells", tally.cells),
    tn("{n} flag", "{n} flags", tally.flags),
    tn("{n} mine hit", "{n} mines hit", tally.mines),
  ].join(" · ");
}
