/** The overlay for streams: the board on a transparent page, and what its address switches on. */

import { Stage } from "../draw/stage.js";
import { watchOn } from "../game/watch.js";
import { here } from "../net/addresses.js";
import { byId, html } from "../shared/dom.js";
import { forceTheme } from "../shared/theme.js";
import { readOptions } from "./options.js";
import { gauges, points, voteLine, watchCode } from "./parts.js";

const options = readOptions(location.search);
if (options.theme) forceTheme(options.theme);

const stage = new Stage(byId("board"), { bare: true, rulers: options.rulers });
const game = watchOn(stage, here().game, options.team);
const showsNames = () => options.names ?? !game.state.settings.public;

const root = byId("overlay");
const side = [];
if (options.points) side.push(points(game, showsNames));
if (options.qr) side.push(watchCode(game));
if (options.gauges) root.prepend(gauges(game));
if (side.length) root.append(html("aside", {}, ...side));
if (options.votes) root.append(voteLine(game, stage));

game.on("snapshot", () => {
  root.hidden = false;
  stage.marks.nameTags.mode = showsNames() ? "always" : "never";
});
// A lost connection leaves the last picture up, and a game that is gone leaves nothing.
game.on("connection", (state) => {
  document.body.dataset.connection = state;
  if (state === "closed") root.hidden = true;
});
game.connection.start();
