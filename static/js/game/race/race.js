/** All that a race adds to the game page. A daily round shares its start. */

import { mountBars } from "./bars.js";
import { mountFinish } from "./finish.js";
import { mountLineup } from "./lineup.js";

/** @param {import("../page.js").Page} page */
export function mountRace(page) {
  mountLineup(page);
  mountBars(page);
  mountFinish(page);
  page.mountWhen(
    () => page.game.seesAllBoards,
    () => import("./boards.js"),
  );
}
