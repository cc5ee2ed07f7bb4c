/** The overlay for streams: the board on a transparent page, and what its address switches on. */

import { Stage } from "../draw/stage.js";
import { watchOn } from "../game/watch.js";
import { here } from "../net/addresses.js";
import { byId } from "../shared/dom.js";
import { forceTheme } from "../shared/theme.js";
import { readOptions } from "./options.js";
import { gauges, points, raceBars, voteLine, watchCode } from "./parts.js";

const options = readOptions(location.search);
if (options.theme) forceTheme(options.theme);
// OBS's Chromium is too old to hand a page's scheme down to its frames.
document.documentElement.classList.toggle("framed", top !== self && !("obsstudio" in self));

const stage = new Stage(byId("board"), { bare: true, rulers: options.rulers });
const game = watchOn(stage, here().game, options.team);
const showsNames = () => options.names ?? !game.state.settings.public;

const [root, column, side] = ["overlay", "column", "side"].map((id) => byId(id));
if (options.gauges) column.append(gauges(game));
if (options.votes) column.append(voteLine(game, stage));
if (options.gauges) side.append(raceBars(game));
if (options.points) side.append(points(game, showsNames));
if (options.qr) side.append(watchCode(game));

game.on("snapshot", () => {
  const { rows, cols } = game.state.settings;
  // The rulers grow with the cells, and take about one of them each way.
  const frame = options.rulers ? 1.2 : 0.2;
  root.style.setProperty("--shape", String((cols + frame) / (rows + frame)));
  root.hidden = false;
  stage.marks.nameTags.mode = showsNames() ? "always" : "never";
});
// A lost connection leaves the last picture up, and a game that is gone leaves nothing.
game.on("connection", (state) => {
  document.body.dataset.connection = state;
  if (state === "closed") root.hidden = true;
});
game.connection.start();
