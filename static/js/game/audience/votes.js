/** Votes on the game page: the heat map and its switch, and the line that says how they stand. */

import { byId } from "../../shared/dom.js";
import { preferences, setPreference } from "../../shared/preferences.js";
import { t } from "../../shared/words.js";
import { mountCrowdCountdown } from "./crowd_countdown.js";
import { describeLead, onCrowdMove, showVotes } from "./vote_display.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

/** @param {Page} page */
export function mount(page) {
  const { game, note } = page;
  const toggle = byId("heat-map");
  const heatMap = () => game.role === "watcher" || preferences.heatMap;
  toggle.addEventListener("click", () => setPreference("heatMap", !preferences.heatMap));
  showVotes(page, heatMap);
  onCrowdMove(game, (news) => note.flash(news));
  game.onMessage("receipt", ({ row, col, kind, counted }) => {
    if (counted) page.play.announcer.confirmVote(game.board.index(row, col), kind);
    else note.flash(t("Your vote was not counted: too many are voting from your network."));
  });
  note.offer("votes", () => {
    const { open, closesIn } = game.votes;
    if (!open) return "";
    if (game.role === "watcher") return watcherLine(game);
    // A move that is coming concerns even a player who wants no advice.
    return heatMap() || closesIn !== null ? describeLead(game) : "";
  });
  page.render(() => {
    toggle.hidden = !game.votes.open || game.role === "watcher";
    toggle.ariaPressed = String(preferences.heatMap);
  });
  mountCrowdCountdown(page);
}

/** @param {Game} game */
function watcherLine(game) {
  const { votes, board, state } = game;
  const lead = describeLead(game);
  const touch = matchMedia("(pointer: coarse)").matches;
  if (votes.own) {
    const cell = board.name(votes.own.index);
    const own =
      votes.own.kind === "dig"
        ? t("Your vote: dig {cell}.", { cell })
        : t("Your vote: flag {cell}.", { cell });
    return `${own} ${lead}`;
  }
  if (lead || !state.settings.flags) {
    return `${lead} ${touch ? t("Tap a cell to vote.") : t("Click a cell to vote.")}`.trim();
  }
  if (touch) return t("Tap a cell to vote to dig it, or hold for a flag.");
  return t("Click a cell to vote to dig it, or right-click for a flag.");
}
