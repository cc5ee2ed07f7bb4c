/** Tells when the crowd starts the next round, so that watchers stay for it. */

import { byId, html, setText } from "../../shared/dom.js";
import { secondsToGo } from "../../shared/render.js";
import { t } from "../../shared/words.js";

/** @import { Game } from "../state/game.js" */

// As on the server.
const NEXT_ROUND_MS = 15_000;

/** @param {import("../page.js").Page} page */
export function mountCrowdCountdown(page) {
  const { game } = page;
  const chip = html("span", { id: "crowd-countdown", class: "chip", hidden: true });
  byId("outcome-title").after(chip);
  page.render(() => {
    const at = nextRoundAt(game);
    const left = at === null ? 0 : Math.min(at - game.connection.now, NEXT_ROUND_MS);
    chip.hidden = left <= 0;
    if (left <= 0) return;
    setText(chip, t("Next round in {seconds} s", { seconds: secondsToGo(left) }));
  });
}

/** @param {Game} game */
function nextRoundAt({ state, presence }) {
  const { audience, teams, daily } = state.settings;
  if (audience !== "play" || teams || daily || state.ended_at === null) return null;
  const online = new Set(presence.online);
  const leftToPlayers = state.players.some(({ id, host, bot }) => online.has(id) && !host && !bot);
  return leftToPlayers ? null : state.ended_at + NEXT_ROUND_MS;
}
