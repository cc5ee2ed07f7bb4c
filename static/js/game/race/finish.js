/** Ending a race as it stands, so that nobody waits for a team that has left. */

import { byId } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import markup from "./finish.html" with { type: "text" };

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountFinish(page) {
  const { game, note } = page;
  place(markup, "finish");
  byId("finish").onclick = askToFinish;
  byId("confirm-finish").onclick = async () => {
    const refusal = await game.connection.command({ type: "finish", deal: game.state.deal });
    if (!game.over) note.report(refusal);
  };
  page.render(() => {
    // It takes the place of the tools, so a host who is still racing finds it under New round.
    byId("finish").hidden = !(mayFinish(game) && game.sidelined);
    byId("finish").classList.toggle("primary", game.deserted);
    if (!mayFinish(game)) byId("finishing", HTMLDialogElement).close();
  });
}

export function askToFinish() {
  byId("finishing", HTMLDialogElement).showModal();
}

/** @param {Game} game */
export function mayFinish(game) {
  if (!game.state.race || game.awaitingStart || game.startsIn || game.over) return false;
  return game.role === "host" || (game.role === "player" && game.deserted);
}
