/** The gauges, the rules on the note line, a stun, and the card that celebrates a cleared world. */

import { howToPlay } from "../play/tools.js";
import { byId, setText } from "../shared/dom.js";
import { ordinal } from "../shared/format.js";
import { onRender, secondsToGo } from "../shared/render.js";
import { number, t, tn } from "../shared/words.js";
import { drawHeading } from "./heading.js";
import { drawLeaders } from "./leaders.js";

/** @import { Play } from "../play/play.js" */
/** @import { World } from "./world.js" */

/**
 * @param {World} world
 * @param {Play} play
 */
export function mountStatus(world, play) {
  /** @type {string | undefined} the deal whose card was put away, to look at the map */
  let dismissed;
  byId("close-cleared").onclick = () => {
    dismissed = world.summary?.deal;
  };
  const next = () => {
    const at = world.summary?.status === "won" && world.summary.next_at;
    if (!at) return "";
    const seconds = secondsToGo(at - world.connection.now);
    return seconds > 0
      ? t("The next world begins in {seconds} s.", { seconds })
      : t("Laying the mines of a new world…");
  };

  play.note.offer("status", () => {
    const seconds = secondsToGo(world.stunnedFor);
    return seconds
      ? t("A mistake costs 5 points and 5 seconds: {seconds} s to go.", { seconds })
      : next();
  });
  play.note.offer("tip", () => {
    if (!play.stage.camera.legible) return t("Choose a place to zoom in on it.");
    if (!world.seat) return t("Dig next to open ground. No cell ever needs a guess.");
    return play.tool === "flag"
      ? t("Every flag here is true, and stays for good.")
      : howToPlay(play);
  });
  onRender(() => {
    const { summary, standing, seat } = world;
    if (!summary) return;
    drawHeading(world);
    byId("board").dataset.status = summary.status;
    byId("preparing").hidden = summary.status !== "preparing";
    document.body.classList.toggle("stunned", world.stunnedFor > 0);
    byId("points-gauge").hidden = byId("rank-gauge").hidden = !standing;
    setText(byId("my-points"), number(standing?.points ?? 0));
    setText(byId("my-rank"), ordinal(standing?.rank ?? 1));

    byId("cleared").hidden = summary.status !== "won" || dismissed === summary.deal;
    if (byId("cleared").hidden) return;
    setText(byId("cleared-title"), t("World {number} is cleared!", { number: summary.number }));
    const share = standing?.points
      ? tn(
          "You came {place}, with {n} point.",
          "You came {place}, with {n} points.",
          standing.points,
          { place: ordinal(standing.rank) },
        )
      : "";
    setText(byId("cleared-share"), share);
    drawLeaders(byId("cleared-leaders"), summary.leaders.slice(0, 5), seat?.player);
  });
}
