/** The host's one choice of who can join, which stands for the lock, `knocking` and `open`. */

import { byId, setText } from "../../shared/dom.js";
import { unlimitedLives } from "../../shared/format.js";
import { t } from "../../shared/words.js";
import { sendAsHost } from "./commands.js";
import { bindControl } from "./settings.js";

/** @import { GameState } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

/** @param {Page} page */
export function mountWhoJoins(page) {
  const { game } = page;
  bindControl(
    page,
    "#who-joins",
    () => whoJoins(game.state),
    ({ value }) => choose(page, value),
  );
  page.render(() => {
    const { settings } = game.state;
    setText(byId("who-joins-meaning"), meaning(game.state));
    const fragile = !unlimitedLives(settings) && !settings.teams;
    byId("party-advice").hidden = whoJoins(game.state) !== "anyone" || !fragile;
  });
}

/** @param {GameState} state */
function whoJoins({ locked, settings }) {
  if (settings.open && !locked) return "anyone";
  if (settings.knocking) return "admitted";
  return locked ? "nobody" : "invited";
}

/**
 * The settings go before the lock, so that unlocking never opens a table that is about to close.
 * @param {Page} page
 * @param {string} choice
 */
function choose(page, choice) {
  const settings = { knocking: choice === "admitted", open: choice === "anyone" };
  return sendAsHost(page, { type: "configure", settings }).then(
    (refusal) => refusal ?? sendAsHost(page, { type: "lock", on: choice === "nobody" }),
  );
}

/** @param {GameState} state */
function meaning(state) {
  switch (whoJoins(state)) {
    case "nobody":
      return t("Everyone keeps their seat, and newcomers can only watch.");
    case "invited":
      return t("Everyone else can only watch.");
    case "anyone":
      return t("Any watcher can take a seat.");
    default:
      if (state.locked) return t("Watchers can ask for a seat. The invite seats nobody new.");
      return t("Watchers can ask for a seat. The invite works too.");
  }
}
