/** The round's title, its counters and its clock. */

import { byId, setText } from "../../shared/dom.js";
import {
  boardDetails,
  clockTime,
  gameTitle,
  number,
  percent,
  roundTitle,
  unlimitedLives,
} from "../../shared/format.js";

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountGauges({ game }) {
  let tick = 0;
  const showClock = () => {
    clearTimeout(tick);
    // Read once: a second could end between two readings, and its tick would be skipped.
    const { elapsed, startsIn } = game;
    setText(byId("clock"), clockTime(elapsed));
    if (game.state.started_at !== null && !game.over) {
      tick = setTimeout(showClock, Math.ceil(startsIn + 1000 - (elapsed % 1000)));
    }
  };

  game.on("snapshot", () => {
    const { settings, round } = game.state;
    const details = [
      `Round ${round}`,
      settings.title && roundTitle(settings),
      boardDetails(settings),
    ];
    document.title = `${gameTitle(settings)} · Cosweep`;
    setText(byId("title"), gameTitle(settings));
    setText(byId("details"), details.filter(Boolean).join(" · "));
    byId("details").title = byId("details").textContent;
    byId("lives-gauge").classList.toggle("unlimited", unlimitedLives(settings));
    byId("lives-gauge").hidden = settings.lives === 1;
    byId("board").ariaLabel = `Board of ${settings.rows} rows and ${settings.cols} columns`;
    byId("table").classList.toggle("flagless", !settings.flags);
  });

  game.track(
    () => [game.state.seq, game.state.deal],
    () => {
      const { mines_left, lives, status, settings, players } = game.state;
      setText(byId("mines-left"), number(mines_left));
      setText(byId("lives"), unlimitedLives(settings) ? "No limit" : number(lives));
      setText(byId("my-points"), number(game.pointsOf(game.me)));
      byId("points-gauge").hidden = game.me === null || players.length < 2;
      setText(byId("progress"), percent(game.progress));
      byId("progress-dial").style.setProperty("--share", game.progress.toFixed(3));
      byId("board").dataset.status = status;
      showClock();
    },
  );
}
