/** What the line under the board says when it has no news. */

import { byId } from "../../shared/dom.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mountTips({ game, note }) {
  const update = () => {
    if (!game.loaded) return;
    note.set("tip", tip(game));
    const preparing = game.presence.preparing && game.state.started_at === null;
    byId("preparing").hidden = !preparing;
    byId("board").ariaBusy = String(preparing);
  };
  game.on("change", update);
  byId("tools").addEventListener("change", update);
}

/** @param {Game} game */
function tip(game) {
  const { settings, started_at } = game.state;
  const touch = matchMedia("(pointer: coarse)").matches;
  if (game.over) return "";
  if (game.role === "watcher") return watchersTip(game);
  if (game.awaitingStart) return "The clock starts after a countdown from three.";
  if (byId("tool-flag", HTMLInputElement).checked) {
    return `Flag mode: a ${touch ? "tap" : "click"} sets or clears a flag, and does not dig.`;
  }
  if (started_at === null) {
    return settings.first_click === "any"
      ? "Dig to start the clock. Take care: the first cell may be a mine."
      : "Dig anywhere to start. The first cell is safe.";
  }
  if (!settings.flags) return "No flags in this round: keep the mines in your head.";
  return touch
    ? "Tap to dig, hold to flag. Tap a number to dig around it."
    : "Click to dig, right-click to flag. Click a number to dig around it.";
}

/** @param {Game} game */
function watchersTip({ state, awaitingStart }) {
  const { race } = state;
  if (race && !awaitingStart && race.team === null) {
    return "You are watching a race. Its boards are hidden until it ends.";
  }
  return "You are watching live.";
}
