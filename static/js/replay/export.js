/** Taking a finished board along: as a file, or into a new game. */

import { address } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { RULES } from "../shared/rules.js";
import { startGame } from "../shared/start.js";

/** @import { Report } from "../protocol.js" */

/**
 * @param {string} game
 * @param {Report} report
 */
export function mountExport(game, { round, layout, settings }) {
  byId("export").hidden = layout === null;
  if (layout === null) return;
  for (const form of ["txt", "mbf"]) {
    byId(`download-${form}`, HTMLAnchorElement).href = address(
      `api/games/${game}/rounds/${round}/board.${form}`,
    );
  }
  const tooLarge = Math.max(settings.rows, settings.cols) > RULES.max_mbf_side;
  byId("download-mbf").hidden = tooLarge;
  byId("mbf-limit").hidden = !tooLarge;

  byId("retry").addEventListener("click", async () => {
    const { lives, flags, hints, stun } = settings;
    const refusal = await startGame({ layout, lives, flags, hints, stun });
    setText(byId("retry-problem"), refusal?.message ?? "");
  });
}
