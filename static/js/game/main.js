/** The game page: one line mounts each of its parts. */

import { byId } from "../shared/dom.js";
import { mountConnection } from "./connection/connection.js";
import { mountSeatOffer } from "./connection/seat_offer.js";
import { mountControls } from "./controls/index.js";
import { mountCrew } from "./crew/crew.js";
import { mountHeading } from "./heading/heading.js";
import { mountHelp } from "./help/help.js";
import { Page } from "./page.js";
import { mountChat } from "./panels/chat.js";
import { mountDaily } from "./panels/daily.js";
import { mountHost } from "./panels/host.js";
import { mountKnocking } from "./panels/knocking.js";
import { mountReactions } from "./panels/reactions.js";
import { mountRace } from "./race/race.js";
import { mountResult } from "./result/result.js";

const page = new Page();

mountConnection(page);
mountSeatOffer(page);
mountHelp(page);
mountControls(page);
mountHeading(page);
mountCrew(page);
mountRace(page);
mountResult(page);
mountDaily(page);
mountHost(page);
mountChat(page);
mountReactions(page);
mountKnocking(page);
byId("open-invite").onclick = page.lazy(() => import("./panels/invite.js"));
page.mountWhen(
  () => page.game.state.settings.audience !== "watch",
  () => import("./panels/votes.js"),
);
page.connection.start();
