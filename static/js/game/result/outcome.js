/** The end of a round, under the board: how it went, and how to play on. */

import { replayLink } from "../../net/addresses.js";
import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { t } from "../../shared/words.js";
import { mayStart } from "../race/lineup.js";
import { headline } from "./headline.js";
import styles from "./outcome.css" with { type: "css" };
import markup from "./outcome.html" with { type: "text" };

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

document.adoptedStyleSheets.push(styles);

/** @param {Page} page */
export function mountOutcome(page) {
  const { game, stage, shortcuts, layout } = page;
  place(markup, "outcome");
  page.render(() => draw(game));
  game.on("diff", ({ status }) => status === "won" && stage.effects.celebrate());

  const playAgain = async () => {
    if (!(await nextRound(page)) || !game.state.race || !mayStart(game)) return;
    // If someone is missing this is refused, and the teams stay up and say who it is.
    await game.connection.command({ type: "start", deal: game.state.deal, everyone: true });
  };
  shortcuts.set("n", playAgain);
  byId("again").onclick = playAgain;
  byId("same-board").onclick = () => nextRound(page, true);
  byId("change-teams").onclick = () => nextRound(page);
  byId("open-result").onclick = () => layout.showResult();
}

/**
 * Resolves to whether it was this request that opened it.
 * @param {Page} page
 */
async function nextRound({ game, note }, same_board = false) {
  if (!game.loaded || !game.over || game.me === null) return false;
  const { deal } = game.state;
  const refusal = await game.connection.command({ type: "new_round", deal, same_board });
  // Stale means that a teammate asked first, which comes to the same thing.
  if (refusal?.code !== "stale") note.report(refusal);
  return !refusal;
}

/** @param {Game} game */
function draw(game) {
  const { halted, round, race, settings } = game.state;
  if (byId(game.over ? "tools" : "next").contains(document.activeElement)) byId("board").focus();
  byId("outcome").hidden = byId("next").hidden = !game.over;
  document.body.classList.toggle("over", game.over);
  if (!game.over) return setText(byId("spoken-outcome"), "");

  const { title, detail, mood } = headline(game.state, game.me);
  byId("outcome").dataset.mood = mood;
  setText(byId("outcome-title"), title);
  setText(byId("outcome-detail"), detail);
  setText(byId("spoken-outcome"), `${title} ${detail}`);
  setText(byId("again-label"), race ? t("Rematch") : t("Play again"));
  byId("replay", HTMLAnchorElement).href = replayLink(game.id, round, game.myTeam?.team);
  byId("replay").hidden = halted;
  byId("same-board").hidden = halted || race !== null || settings.daily;
  // For those who cannot start, a rematch opens the teams anyway.
  byId("change-teams").hidden = race === null || !mayStart(game);
}
