/** The end of a round, under the board: how it went, and how to play on. */

import { replayLink } from "../../../net/addresses.js";
import { byId, setText } from "../../../shared/dom.js";
import { mayStart, startRound } from "../race/start.js";
import { headline } from "./headline.js";

/** @import { Page } from "../../page.js" */

/** @param {Page} page */
export function mountOutcome(page) {
  const { game, stage, shortcuts } = page;
  game.track(
    () => [game.state.round, game.over, game.state.race?.team, game.over && mayStart(game)],
    () => show(page),
  );
  game.on("diff", ({ status }) => status === "won" && stage.effects.celebrate());

  const playAgain = async () => {
    const opened = await nextRound(page);
    if (opened && game.state.race && mayStart(game)) page.note.report(await startRound(game));
  };
  shortcuts.set("n", playAgain);
  byId("again").addEventListener("click", playAgain);
  byId("same-board").addEventListener("click", () => nextRound(page, true));
  byId("change-teams").addEventListener("click", () => nextRound(page));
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

/** @param {Page} page */
function show({ game }) {
  const { halted, round, race, settings } = game.state;
  const focusWouldVanish = byId(game.over ? "tools" : "next").contains(document.activeElement);
  byId("outcome").hidden = byId("next").hidden = !game.over;
  byId("tools").hidden = game.over;
  document.body.classList.toggle("over", game.over);
  if (focusWouldVanish) byId("board").focus();
  if (!game.over) return setText(byId("spoken-outcome"), "");

  const { title, detail, mood } = headline(game);
  byId("outcome").dataset.mood = mood;
  setText(byId("outcome-title"), title);
  setText(byId("outcome-detail"), detail);
  setText(byId("spoken-outcome"), `${title} ${detail}`);
  setText(byId("again-label"), race ? "Rematch" : "Play again");
  byId("replay", HTMLAnchorElement).href = replayLink(game.id, round);
  byId("replay").hidden = halted;
  byId("same-board").hidden = halted || race !== null || settings.daily;
  // For those who cannot start, a rematch opens the teams anyway.
  byId("change-teams").hidden = race === null || !mayStart(game);
}
