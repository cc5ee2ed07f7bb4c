/** Taking a finished board along: as a file, or into a new game. */

import { address } from "../net/addresses.js";
import { byId, setText } from "../shared/dom.js";
import { onRender, redraw } from "../shared/render.js";
import { RULES } from "../shared/rules.js";
import { startGame, startNews } from "../shared/start.js";
import { t, worded } from "../shared/words.js";

/** @param {import("./replay.js").Replay} replay */
export function mountExport({ game, report: { round, layout, settings } }) {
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

  /** @type {import("../protocol.js").Problem | null} */
  let refusal = null;
  byId("retry").addEventListener("click", async () => {
    const { lives, flags, hints, stun } = settings;
    refusal = await startGame({ layout, lives, flags, hints, stun });
    redraw();
  });
  onRender(() => {
    const side = RULES.max_mbf_side;
    setText(
      byId("mbf-limit"),
      t("MBF holds boards of up to {size}, so this one comes as text only.", {
        size: `${side}×${side}`,
      }),
    );
    setText(byId("retry-problem"), refusal ? worded(refusal) : startNews({ daily: false }));
  });
}
