/** What the line under the board says when it has no news. */

import { howToPlay } from "../../play/tools.js";
import { byId } from "../../shared/dom.js";
import { t } from "../../shared/words.js";

/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountTips(page) {
  const { game, note } = page;
  note.offer("tip", () => (game.loaded && !game.over ? tip(page) : ""));
  page.render(() => {
    const preparing = game.presence.preparing && game.state.started_at === null;
    byId("preparing").hidden = !preparing;
    byId("board").ariaBusy = String(preparing);
  });
}

/** @param {Page} page */
function tip({ game, play }) {
  const { settings, started_at, race } = game.state;
  if (game.role === "watcher") {
    const hidden = race && !game.awaitingStart && race.team === null;
    if (hidden) return t("You are watching a race. Its boards are hidden until it ends.");
    return t("You are watching live.");
  }
  if (game.awaitingStart) return t("The clock starts after a countdown from three.");
  if (started_at !== null || play.tool === "flag") return howToPlay(play);
  return settings.first_click === "any"
    ? t("Dig to start the clock. Take care: the first cell may be a mine.")
    : t("Dig anywhere to start. The first cell is safe.");
}
