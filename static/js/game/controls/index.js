/** Joins the playing layer to a live game, with this player's hints and the line of tips. */

import { mountExtras } from "../../play/extras.js";
import { mountTools } from "../../play/tools.js";
import { cueSounds } from "./cues.js";
import { mountHints } from "./hints.js";
import { showOpenings } from "./openings.js";
import { offerQuickRestart } from "./restart.js";
import { announceTeammates } from "./teammates_news.js";
import { mountTips } from "./tips.js";

/** @param {import("../page.js").Page} page */
export function mountControls(page) {
  const { game, stage, play } = page;
  mountTools(play);
  mountExtras(play);
  mountHints(page);
  mountTips(page);
  showOpenings(page);
  offerQuickRestart(page);
  announceTeammates(game);
  cueSounds(game);

  game.on("diff", ({ by = [], deal, status }, changed) => {
    const own = by.some((player) => player === game.me);
    play.changed(changed, own && by.length === 1);
    if (deal && !own) play.dropPress();
    if (status) play.pinging = false;
  });

  let { me } = game;
  game.on("snapshot", (before) => {
    // A press that began on one deal must not end on the next. Nor may one that began as a vote end
    // as a dig, for a watcher who has been given a seat.
    if (before?.deal !== game.state.deal || me !== game.me) play.startAfresh();
    me = game.me;
    // Whoever was digging when someone else began a new round needs a moment to see that.
    const cutShort = before?.status === "ongoing" && before.round !== game.state.round;
    if (cutShort && before.started_at !== null && !game.alone) stage.cameraController.unsettle();
  });
}
