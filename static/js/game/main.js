/** The game page: one line mounts each of its parts. */

import { byId } from "../shared/dom.js";
import { mountControls } from "./controls/index.js";
import { Page } from "./page.js";
import { mountChat } from "./panels/chat.js";
import { mountConnectionStatus } from "./panels/connection_status.js";
import { mountNaming } from "./panels/crew/naming.js";
import { mountPlayers } from "./panels/crew/players.js";
import { mountDaily } from "./panels/daily.js";
import { mountDialogs } from "./panels/dialogs.js";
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
import { ignoreStrayPresses } from "./panels/stray_presses.js";
import { mountTips } from "./panels/tips.js";

const page = new Page({ watchOnly: new URLSearchParams(location.search).has("watch") });

mountConnectionStatus(page);
mountControls(page);
ignoreStrayPresses();
mountOutcome(page);
mountDaily(page);
mountVerdict(page);
mountScores(page);
mountStart(page);
mountRaceBars(page);
mountStatus(page);
mountNaming(page);
mountGauges(page);
mountTips(page);
mountPlayers(page);
mountHost(page);
mountRounds(page);
mountDialogs(page);
mountChat(page);
mountReactions(page);
mountKnocking(page);
// The board does not wait for sound, and plays on without it.
page.game.track(
  () => true,
  () =>
    import("./sound/cues.js").then(
      ({ mountSound }) => mountSound(page),
      () => {},
    ),
);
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
