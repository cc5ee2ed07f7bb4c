/** The overlay for streams: the board on a transparent page, and what its address switches on. */

import { Stage } from "../draw/stage.js";
import { showVotes } from "../game/audience/vote_display.js";
import { watchOn } from "../game/watch.js";
import { here } from "../net/addresses.js";
import { byId } from "../shared/dom.js";
import { onRender } from "../shared/render.js";
import { forceTheme } from "../shared/theme.js";
import { readOptions } from "./options.js";
import { chatHelp, gauges, points, raceBars, voteLine, watchCode } from "./parts.js";

const options = readOptions(location.search);
if (options.theme) forceTheme(options.theme);
// OBS's Chromium is too old to hand a page's scheme down to its frames.
document.documentElement.classList.toggle("framed", top !== self && !("obsstudio" in self));

const stage = new Stage(byId("board"), { bare: true, rulers: options.rulers });
const game = watchOn(stage, here().game, options.team);
const showsNames = () => options.names ?? !game.state.settings.public;

const [root, column, side] = ["overlay", "column", "side"].map((id) => byId(id));
/**
 * @param {HTMLElement} holder
 * @param {import("./parts.js").Part} part
 */
function add(holder, [plate, render]) {
  holder.append(plate);
  onRender(() => game.loaded && render());
}
if (options.gauges) add(column, gauges(game));
if (options.votes) add(column, voteLine(game));
if (options.chat) add(column, chatHelp(game));
if (options.gauges) add(side, raceBars(game));
if (options.points) add(side, points(game, showsNames));
if (options.qr) add(side, watchCode(game));
if (options.votes) showVotes({ game, stage }, () => true);

onRender(() => {
  const { state } = game.connection;
  document.body.dataset.connection = state;
  // A lost connection leaves the last picture up, and a game that is gone leaves nothing.
  root.hidden = !game.loaded || state === "closed";
  if (!game.loaded) return;
  const { rows, cols } = game.state.settings;
  // The rulers grow with the cells, and take about one of them each way.
  const frame = options.rulers ? 1.2 : 0.2;
  root.style.setProperty("--shape", String((cols + frame) / (rows + frame)));
  stage.marks.nameTags.mode = showsNames() ? "always" : "never";
});
game.connection.start();
