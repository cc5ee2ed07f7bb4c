/** Each team's progress in a race, as a bar above the board. */

import { byId, setText } from "../../shared/dom.js";
import { ordinal, percent, unlimitedLives } from "../../shared/format.js";
import { copy, place } from "../../shared/markup.js";
import { keyed } from "../../shared/render.js";
import { list, number, t, tc, tn } from "../../shared/words.js";
import styles from "./bars.css" with { type: "css" };
import markup from "./bars.html" with { type: "text" };

/** @import { GameState, TeamProgress } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

document.adoptedStyleSheets.push(styles);

/** @param {import("../page.js").Page} page */
export function mountBars(page) {
  const { game } = page;
  place(markup, "race");
  page.render(() => {
    const teams = game.awaitingStart ? [] : (game.state.race?.boards ?? []);
    byId("race").hidden = teams.length === 0;
    keyed(
      byId("race"),
      teams,
      ({ team }) => team,
      () => copy("race-bar"),
      (bar, team) => drawBar(game, bar, team),
    );
  });
}

/**
 * @param {GameState} state
 * @param {TeamProgress} team
 */
export function shareSwept({ settings: { rows, cols, mines } }, { safe_left }) {
  return 1 - safe_left / (rows * cols - mines);
}

/**
 * @param {Game} game
 * @param {Element} bar
 * @param {TeamProgress} progress
 */
function drawBar(game, bar, progress) {
  const { team, players, lives, place } = progress;
  const { settings } = game.state;
  const [title, names, figure, track] = /** @type {HTMLElement[]} */ ([...bar.children]);
  const share = shareSwept(game.state, progress);
  const ours = progress === game.myTeam;
  const counted = settings.lives > 1 && !unlimitedLives(settings);
  const alive = lives === 0 ? tc("team", "out") : counted && `♥${number(lives)}`;
  bar.classList.toggle("own", ours);
  bar.classList.toggle("out", lives === 0);
  setText(title, ours ? tc("team", "You") : t("Team {team}", { team }));
  setText(names, ours ? t("team {team}", { team }) : list(players.map((id) => game.nameOf(id))));
  setText(figure, [place ? ordinal(place) : alive, percent(share)].filter(Boolean).join(" · "));
  figure.title = counted ? tn("{n} life left.", "{n} lives left.", lives) : "";
  track.style.setProperty("--share", share.toFixed(3));
}
