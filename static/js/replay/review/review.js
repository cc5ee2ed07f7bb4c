/** The review: a card that sums it up, and the controls under the board that go through it. */

import { fetchReview } from "../../net/api.js";
import { byId, setText } from "../../shared/dom.js";
import { percent } from "../../shared/format.js";
import { place } from "../../shared/markup.js";
import { keyed, onRender, redraw } from "../../shared/render.js";
import { RULES } from "../../shared/rules.js";
import { number, t, worded } from "../../shared/words.js";
import { fillRow, playerRow } from "../stats.js";
import bar from "./bar.html" with { type: "text" };
import card from "./card.html" with { type: "text" };
import { Guesses, mountGuesses } from "./guesses.js";
import { mountOdds, OddsCache } from "./odds.js";
import styles from "./review.css" with { type: "css" };
import { reviewLine, summarise } from "./summary.js";

/** @param {import("../replay.js").Replay} replay */
export function mountReview(replay) {
  const { settings, layout, round, race } = replay.report;
  // Without a layout, either nothing was dug or the mines are still secret.
  if (layout === null || settings.rows * settings.cols > RULES.max_review_cells) return;
  document.adoptedStyleSheets.push(styles);
  place(card, "review");
  place(bar, "review-bar");
  const odds = new OddsCache(replay);
  const guesses = new Guesses(replay, odds);
  mountOdds(replay, odds);
  mountGuesses(replay, guesses);

  /** @type {import("./summary.js").Summary | undefined} */
  let summary;
  /** @type {import("../../protocol.js").Problem | undefined} */
  let problem;
  const load = async () => {
    problem = undefined;
    const reply = await fetchReview(replay.game, round, race?.team);
    problem = reply.problem;
    redraw();
    if (!reply.value) return;
    summary = summarise(reply.value.moves);
    guesses.take(reply.value.moves);
    const untouched = replay.timeline.position === replay.timeline.moves.length;
    if (location.hash === "#review" && untouched) guesses.begin(false);
  };
  load();
  byId("review-again").addEventListener("click", load);
  byId("try-missed").addEventListener("click", () => guesses.begin(true));

  onRender(() => {
    const waiting = problem ? worded(problem) : t("Going through the moves…");
    setText(byId("review-line"), summary ? reviewLine(summary) : waiting);
    byId("review-again").hidden = !problem;
    byId("review-body").hidden = !summary?.players.size;
    if (!summary) return;
    byId("try-missed").hidden = guesses.missed.length === 0;
    setText(byId("luck"), percent(summary.luck));
    for (const [grade, count] of Object.entries(summary.counts)) {
      setText(byId(`count-${grade}`), number(count));
      byId(`count-${grade}`).parentElement?.toggleAttribute("hidden", count === 0);
    }
    keyed(
      byId("sure-shares"),
      [...summary.players],
      ([player]) => player,
      ([player]) => playerRow("sure-row", player),
      (row, [player, { sure, digs }]) =>
        fillRow(row, [replay.nameOf(player), number(digs), percent(sure / digs)]),
    );
  });
}
