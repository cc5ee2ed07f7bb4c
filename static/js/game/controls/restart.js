/** F2, as in the desktop game: a new round at once, unless that would end somebody else's. */

import { t } from "../../shared/words.js";

/** @param {import("../page.js").Page} page */
export function offerQuickRestart({ game, connection, note }) {
  addEventListener("keydown", async (event) => {
    const { key, repeat, target } = event;
    if (key !== "F2" || repeat || !game.loaded || game.me === null) return;
    const typing = "dialog, textarea, input:not([type=radio], [type=checkbox])";
    if (target instanceof Element && target.closest(typing)) return;
    event.preventDefault();
    if (!game.over && !(game.role === "host" && game.alone)) {
      return note.flash(t("During a round, F2 restarts only for a host who plays alone."));
    }
    const refusal = await connection.command({ type: "new_round", deal: game.state.deal });
    // Stale means that the round was replaced already, which comes to the same thing.
    if (refusal?.code !== "stale") note.report(refusal);
  });
}
