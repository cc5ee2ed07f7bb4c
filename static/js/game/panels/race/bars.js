/** Each team's progress in a race, as a bar above the board. */

import { byId, html, setText } from "../../../shared/dom.js";
import { count, ordinal, percent, unlimitedLives } from "../../../shared/format.js";

/** @import { GameState, TeamProgress } from "../../../protocol.js" */
/** @import { Game } from "../../state/game.js" */

/** @param {import("../../page.js").Page} page */
export function mountRaceBars({ game }) {
  const list = byId("race");
  game.track(
    () => [game.state.race, game.awaitingStart, game.state.race && game.state.players],
    () => {
      const teams = game.awaitingStart ? [] : (game.state.race?.boards ?? []);
      list.hidden = teams.length === 0;
      // The bars are kept, so that they can slide.
      if (list.children.length !== teams.length) list.replaceChildren(...teams.map(emptyBar));
      for (const [at, team] of teams.entries()) fill(list.children[at], game, team);
    },
  );
}

/**
 * @param {GameState} state
 * @param {TeamProgress} team
 */
export function shareSwept({ settings: { rows, cols, mines } }, { safe_left }) {
  return 1 - safe_left / (rows * cols - mines);
}

function emptyBar() {
  const track = html("span", { class: "track" });
  return html("li", {}, html("b"), html("bdi"), html("span", { class: "figure" }), track);
}

/**
 * @param {Element} bar
 * @param {Game} game
 * @param {TeamProgress} progress
 */
function fill(bar, game, progress) {
  const { team, players, lives, place } = progress;
  const { settings } = game.state;
  const [title, names, figure, track] = /** @type {HTMLElement[]} */ ([...bar.children]);
  const share = shareSwept(game.state, progress);
  const ours = progress === game.myTeam;
  const counted = settings.lives > 1 && !unlimitedLives(settings);
  const standing = place ? ordinal(place) : lives === 0 ? "out" : counted && `♥${lives}`;
  bar.classList.toggle("own", ours);
  bar.classList.toggle("out", lives === 0);
  setText(title, ours ? "You" : `Team ${team}`);
  setText(names, ours ? `team ${team}` : players.map((id) => game.nameOf(id)).join(", "));
  setText(figure, [standing, percent(share)].filter(Boolean).join(" · "));
  figure.title = counted ? `${count(lives, "life", "lives")} left` : "";
  track.style.setProperty("--share", share.toFixed(3));
}
