/** All that the game page shows when a round has ended. */

import { byId } from "../../shared/dom.js";
import { mountOutcome } from "./outcome.js";
import { mountPast } from "./past.js";
import { mountScores } from "./scores.js";
import { mountVerdict } from "./verdict.js";

/** @import { Page } from "../page.js" */

// Time to see the finished board and its confetti, before a phone's card covers them.
const CARD_DELAY_MS = 1200;

/** @param {Page} page */
export function mountResult(page) {
  mountOutcome(page);
  mountVerdict(page);
  mountScores(page);
  mountPast(page);
  presentResults(page);
}

/**
 * Brings the result into view when a round ends, and takes it away for the next.
 * @param {Page} page
 */
function presentResults({ game, layout }) {
  let presented = false;
  let timer = 0;
  /** @param {import("../../protocol.js").GameState | null} before */
  const follow = (before) => {
    const { round, status, race, settings, points, halted } = game.state;
    if (before?.round === round && before.status === status && before.halted === halted) return;
    clearTimeout(timer);
    if (!game.over || halted) {
      layout.hideResult();
      if (presented && layout.pane === "scores") layout.select("crew");
      presented = false;
    } else if (race || settings.daily || points.length > 1) {
      const inUse = byId("crew-pane").matches(":hover, :focus-within") || layout.pane !== "crew";
      // On a phone it would cover the mine that lost the round.
      presented = layout.compact ? status === "won" || race !== null : !inUse;
      if (!presented) return;
      if (layout.compact) timer = setTimeout(() => layout.showResult(), CARD_DELAY_MS);
      else layout.showResult();
      byId("scores-pane").scrollTop = 0;
    }
  };
  game.on("snapshot", follow);
  game.on("diff", (_diff, _cells, before) => follow(before));
}
