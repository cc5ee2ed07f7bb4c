/** The game page: its parts, and how they are joined. */

import { Stage } from "../draw/stage.js";
import { attachInput } from "../input/attach.js";
import { here } from "../net/addresses.js";
import { byId } from "../shared/dom.js";
import { Announcer } from "./controls/announcer.js";
import { Cursors } from "./controls/cursors.js";
import { Hints } from "./controls/hints.js";
import { GameInputHandler } from "./controls/input_handler.js";
import { Moves } from "./controls/moves.js";
import { showStatus } from "./panels/connection_status.js";
import { openHelp, wireDialogs } from "./panels/dialogs.js";
import { showGauges } from "./panels/gauges.js";
import { offerHosting } from "./panels/host.js";
import { offerInvite } from "./panels/invite.js";
import { Note } from "./panels/note.js";
import { Outcome } from "./panels/outcome.js";
import { showPlayers } from "./panels/players.js";
import { showRounds } from "./panels/rounds.js";
import { showTips } from "./panels/tips.js";
import { Game } from "./state/game.js";
import { SeatStore } from "./state/seat.js";

const query = new URLSearchParams(location.search);
const overlay = query.has("overlay");
document.documentElement.classList.toggle("overlay", overlay);

const seat = new SeatStore(here().game, overlay || query.has("watch"));
const game = new Game(here().game, seat);
const stage = new Stage(byId("board"), { bare: overlay });
const note = new Note();
const moves = new Moves(game, stage, note);

showStatus(game, seat);
game.on("snapshot", (before) => {
  stage.show(game.board, { whole: game.role === "watcher" });
  if (!before && !overlay) stage.element.focus({ preventScroll: true });
});
game.on("diff", (_, changed) => stage.animate(changed, moves.origin));
const cursors = new Cursors(game, stage, note);
if (!overlay) addControls();
game.connection.start();

function addControls() {
  const hints = new Hints(game, stage, note);
  const outcome = new Outcome(game, stage, note);
  const handler = new GameInputHandler({
    game,
    stage,
    moves,
    note,
    announcer: new Announcer(game),
  });
  const { keys, cancel } = attachInput(stage, handler, {
    h: () => hints.ask(keys.index),
    g: () => {
      const cell = hints.cell ?? cursors.pinged;
      if (cell !== null) keys.moveTo(cell);
    },
    n: () => outcome.playAgain(),
    escape: () => hints.dismiss(),
    "?": openHelp,
  });
  byId("hint").addEventListener("click", () => {
    hints.ask(keys.index);
    stage.element.focus();
  });

  // A press that began on one deal must not end on the next.
  const dropPress = () => cancel() && note.flash("The board changed as you aimed. Look again.");
  game.on("snapshot", (before) => before?.deal === game.state.deal || dropPress());
  game.on("diff", ({ deal, by }) => deal && !by?.some((id) => id === game.me) && dropPress());

  showGauges(game);
  showTips(game, note);
  showPlayers({ game, cursors, note, remove: offerHosting(game, note) });
  showRounds(game);
  offerInvite(game);
  wireDialogs();
}
