/** The motion, the sounds and the spoken words that go with what happens in the world. */

import { playSound } from "../play/sound.js";
import { t } from "../shared/words.js";

/**
 * @param {import("./world.js").World} world
 * @param {import("../play/play.js").Play} play
 */
export function cueEvents(world, play) {
  const { stage, note } = play;
  /** The time of the latest ping shown, since the server repeats each for a while. */
  let lastPing = 0;
  let stunned = false;

  world.onMessage((message, changed, before) => {
    if (message.type === "diff") {
      // A window is wider than the view, and a mine that nobody sees should not be heard.
      const seen = changed.filter((index) => stage.camera.sees(index));
      const { digging, unconfirmed } = stage.marks;
      const own = seen.some((index) => digging.has(index) || unconfirmed.has(index));
      play.changed(seen, own);
    } else if (message.type === "me") {
      if (world.stunnedFor && !stunned) {
        playSound("mine");
        note.speak(t("A mistake costs 5 points and 5 seconds."));
      }
      stunned = world.stunnedFor > 0;
    } else if (message.type === "nearby") {
      for (const [player, name, row, col, at] of message.pings) {
        if (at <= lastPing || player === world.seat?.player) continue;
        stage.marks.ping({ player, name, index: world.land.index(row, col) });
        playSound("ping");
      }
      lastPing = Math.max(lastPing, ...message.pings.map((ping) => ping[4]));
    } else if (message.type === "world" && before) {
      if (message.deal !== before.deal) play.startAfresh();
      else if (message.status === "won" && before.status !== "won") {
        stage.effects.celebrate();
        playSound("won");
        note.speak(t("World {number} is cleared!", { number: message.number }));
      }
    }
  });
}
