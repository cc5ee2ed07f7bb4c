/** Votes on the game page: the heat map and its switch, and the line that says how they stand. */

import { byId } from "../../shared/dom.js";
import { onPreferenceChange, preferences, setPreference } from "../../shared/preferences.js";
import { showCrowdCountdown } from "./crowd_countdown.js";
import { describeLead, showVotes } from "./vote_display.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mount(page) {
  const { game, note } = page;
  const toggle = byId("heat-map");
  const heatMap = () => game.role === "watcher" || preferences.heatMap;
  const update = () => {
    const { open, closesIn } = game.votes;
    toggle.hidden = !open || game.role === "watcher";
    toggle.ariaPressed = String(preferences.heatMap);
    // A move that is coming concerns even a player who wants no advice.
    const lead = heatMap() || closesIn !== null ? describeLead(game) : "";
    note.set("votes", open && game.role === "watcher" ? watcherLine(game, lead) : lead);
  };
  toggle.addEventListener("click", () => setPreference("heatMap", !preferences.heatMap));
  onPreferenceChange(update);
  showVotes(page, { heatMap, onChange: update, onPlayed: (news) => note.flash(news) });
  showCrowdCountdown(game);
}

/**
 * @param {Game} game
 * @param {string} lead
 */
function watcherLine({ votes, board, state }, lead) {
  if (votes.own) return `Your vote: ${votes.own.kind} ${board.name(votes.own.index)}. ${lead}`;
  const [dig, flag] = matchMedia("(pointer: coarse)").matches
    ? ["Tap", "hold"]
    : ["Click", "right-click"];
  if (lead) return `${lead} ${dig} a cell to vote.`;
  return `${dig} a cell to vote to dig it${state.settings.flags ? `, or ${flag} for a flag` : ""}.`;
}
