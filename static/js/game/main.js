/** The game page: one line mounts each of its parts. */

import { byId } from "../shared/dom.js";
import { mountConnection } from "./connection/connection.js";
import { mountSeatOffer } from "./connection/seat_offer.js";
import { mountControls } from "./controls/index.js";
import { mountHelp } from "./help/help.js";
import { Page } from "./page.js";
import { mountChat } from "./panels/chat.js";
import { mountNaming } from "./panels/crew/naming.js";
import { mountPlayers } from "./panels/crew/players.js";
import { mountDaily } from "./panels/daily.js";
import { mountGauges } from "./panels/gauges.js";
import { mountHost } from "./panels/host.js";
import { mountKnocking } from "./panels/knocking.js";
import { mountRaceBars } from "./panels/race/bars.js";
import { mountStart } from "./panels/race/start.js";
import { mountReactions } from "./panels/reactions.js";
import { mountOutcome } from "./panels/result/outcome.js";
import { mountRounds } from "./panels/result/rounds.js";
import { mountScores } from "./panels/result/scores.js";
import { mountVerdict } from "./panels/result/verdict.js";
import { mountStatus } from "./panels/status.js";

const page = new Page();

mountConnection(page);
mountSeatOffer(page);
mountHelp(page);
mountControls(page);
mountOutcome(page);
mountDaily(page);
mountVerdict(page);
mountScores(page);
mountStart(page);
mountRaceBars(page);
mountStatus(page);
mountNaming(page);
mountGauges(page);
mountPlayers(page);
mountHost(page);
mountRounds(page);
mountChat(page);
mountReactions(page);
mountKnocking(page);
byId("open-invite").onclick = page.lazy(() => import("./panels/invite.js"));
page.mountWhen(
  () => page.game.state.settings.audience !== "watch",
  () => import("./panels/votes.js"),
);
page.mountWhen(
  () => page.game.seesAllBoards,
  () => import("./panels/race_boards.js"),
);
page.connection.start();
