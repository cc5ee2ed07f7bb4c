/** The game page: one line mounts each of its parts. */

import { mountHelp } from "../play/help.js";
import { byId } from "../shared/dom.js";
import { place } from "../shared/markup.js";
import { mountKnocking } from "./audience/knocking.js";
import { mountChat } from "./chat/chat.js";
import { mountConnection } from "./connection/connection.js";
import { mountSeatOffer } from "./connection/seat_offer.js";
import { mountControls } from "./controls/index.js";
import { mountCrew } from "./crew/crew.js";
import { mountDaily } from "./daily/daily.js";
import { mountHeading } from "./heading/heading.js";
import help from "./help/help.html" with { type: "text" };
import { mountHost } from "./host/host.js";
import { mountLearning } from "./learning/learning.js";
import { Page } from "./page.js";
import { mountRace } from "./race/race.js";
import { mountResult } from "./result/result.js";
import { mountStreamEntry } from "./stream/entry.js";

const page = new Page();

mountConnection(page);
mountSeatOffer(page);
place(help);
mountHelp(page);
mountControls(page);
mountHeading(page);
mountCrew(page);
mountRace(page);
mountResult(page);
mountDaily(page);
mountLearning(page);
mountHost(page);
mountStreamEntry(page);
mountChat(page);
mountKnocking(page);
byId("open-invite").onclick = page.lazy(() => import("./host/invite.js"));
page.mountWhen(
  () => page.game.state.settings.audience !== "watch",
  () => import("./audience/votes.js"),
);
page.connection.start();
