/** The world for a stream: it follows the digging, with the progress and the leaders on a plate. */

import { Stage } from "../draw/stage.js";
import { readOptions } from "../overlay/options.js";
import { byId } from "../shared/dom.js";
import { onRender } from "../shared/render.js";
import { forceTheme } from "../shared/theme.js";
import { drawHeading } from "./heading.js";
import { drawLeaders } from "./leaders.js";
import { WorldMap } from "./map.js";
import { World } from "./world.js";

// Viewers need time to take a place in, so the view stays until it has been quiet for this long.
const LINGER_MS = 6000;

const { theme } = readOptions(location.search);
if (theme) forceTheme(theme);
const world = new World({ watchOnly: true });
const stage = new Stage(byId("board"), { bare: true });
const map = new WorldMap(world, stage);
let lastAction = Number.NEGATIVE_INFINITY;

/**
 * @param {number} row
 * @param {number} col
 */
function go(row, col) {
  stage.cameraController.centreOn(world.land.index(row, col));
  map.look();
  lastAction = performance.now();
}

world.onMessage((message, changed, before) => {
  if (message.type === "spot") go(message.row, message.col);
  else if (message.type === "diff" && changed.some((index) => stage.camera.sees(index))) {
    stage.animate(changed, null);
    lastAction = performance.now();
  } else if (message.type === "overview" && world.summary?.status === "ongoing") {
    const [latest] = message.diggers;
    const elsewhere = latest && !stage.camera.sees(world.land.index(...latest));
    if (elsewhere && performance.now() - lastAction > LINGER_MS) go(...latest);
  } else if (message.type === "world") {
    if (message.deal === before?.deal && message.status === before.status) return;
    if (message.status === "ongoing") world.connection.command({ type: "find" });
    if (message.status !== "won") return;
    stage.cameraController.fit();
    map.look();
    stage.effects.celebrate();
  }
});
onRender(() => {
  document.body.dataset.connection = world.connection.state;
  byId("plate").hidden = !world.summary;
  drawHeading(world);
  drawLeaders(byId("leaders"), world.summary?.leaders.slice(0, 5) ?? []);
});
world.connection.start();
