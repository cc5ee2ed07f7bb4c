/** The game's title, the way that it is played, and the round's counters and clock. */

import { byId, html, setText } from "../../shared/dom.js";
import {
  boardDetails,
  boardTitle,
  clockTime,
  gameTitle,
  number,
  percent,
  shape,
  unlimitedLives,
} from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { keyed, redrawIn } from "../../shared/render.js";
import { wayName, wayOf } from "../../shared/ways.js";
import { t } from "../../shared/words.js";
import gauges from "./gauges.html" with { type: "text" };
import styles from "./heading.css" with { type: "css" };
import heading from "./heading.html" with { type: "text" };
import rules from "./rules.html" with { type: "text" };
import { rulesInForce, stakes } from "./rules.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

document.adoptedStyleSheets.push(styles);

/** @param {Page} page */
export function mountHeading(page) {
  const { game, note } = page;
  place(heading, "heading");
  place(gauges, "gauges");
  place(rules);
  byId("open-rules").onclick = () => byId("rules-in-force", HTMLDialogElement).showModal();
  game.on("snapshot", (before) => {
    const now = stakes(game.state.settings);
    if (before && stakes(before.settings) !== now)
      note.flash(t("New rules. {rule}", { rule: now }));
  });
  page.render(() => {
    drawHeading(game);
    drawGauges(game);
  });
}

/** @param {Game} game */
function drawHeading({ state: { settings, round } }) {
  const way = wayOf(settings);
  const details = [
    t("Round {round}", { round }),
    settings.title && settings.difficulty && boardTitle(settings),
    boardDetails(settings),
  ];
  const title = `${gameTitle(settings)} · Cosweep`;
  if (!document.body.classList.contains("noticed") && document.title !== title)
    document.title = title;
  setText(byId("title"), gameTitle(settings));
  setText(byId("way"), wayName(way));
  byId("way").dataset.way = way;
  setText(byId("round-details"), details.filter(Boolean).join(" · "));
  keyed(byId("rule-list"), rulesInForce(settings), String, () => html("li"), setText);
}

/** @param {Game} game */
function drawGauges(game) {
  const { mines_left, lives, settings, players, started_at } = game.state;
  setText(byId("mines-left"), number(mines_left));
  setText(byId("lives"), unlimitedLives(settings) ? t("No limit") : number(lives));
  byId("lives-gauge").classList.toggle("unlimited", unlimitedLives(settings));
  byId("lives-gauge").hidden = settings.lives === 1;
  setText(byId("my-points"), number(game.pointsOf(game.me)));
  byId("points-gauge").hidden = game.me === null || players.length < 2;
  setText(byId("progress"), percent(game.progress));
  byId("progress-dial").style.setProperty("--share", game.progress.toFixed(3));
  byId("board").dataset.status = game.state.status;
  byId("board").ariaLabel = t("Board: {shape}", { shape: shape(settings) });
  byId("table").classList.toggle("flagless", !settings.flags);

  // A team's clock stops with its last life. The time is read once, or a tick could be skipped.
  const outAt = game.myTeam?.out_at;
  const { elapsed, startsIn } = game;
  setText(byId("clock"), clockTime(outAt && started_at ? outAt - started_at : elapsed));
  if (started_at !== null && !game.over) redrawIn(startsIn + 1000 - (elapsed % 1000));
}
