/** The world's page. */

import { Stage } from "../draw/stage.js";
import { address } from "../net/addresses.js";
import { mountExtras } from "../play/extras.js";
import { mountHelp } from "../play/help.js";
import { Play } from "../play/play.js";
import { mountTools } from "../play/tools.js";
import { byId } from "../shared/dom.js";
import { Note } from "../shared/note.js";
import { setNoticeShown, showNotice } from "../shared/notice.js";
import { onRender } from "../shared/render.js";
import { t, worded } from "../shared/words.js";
import { cueEvents } from "./cues.js";
import { mountLastVisit } from "./last_visit.js";
import { WorldMap } from "./map.js";
import { mountPlaces } from "./places.js";
import { mountSide } from "./side.js";
import { mountStatus } from "./status.js";
import { WorldTable } from "./table.js";
import { World } from "./world.js";

const world = new World();
const stage = new Stage(byId("board"));
const map = new WorldMap(world, stage);
const play = new Play(new WorldTable(world), stage, new Note(() => world.summary !== null));

mountTools(play);
mountExtras(play);
mountHelp(play);
mountPlaces(world, map, play);
mountStatus(world, play);
mountLastVisit(world, map, play);
mountSide(world);
cueEvents(world, play);

onRender(() => {
  const { connection, summary, seat, refusal } = world;
  const { dataset } = document.body;
  const appears = summary && !dataset.role;
  if (summary) dataset.role = seat ? "player" : "watcher";
  dataset.connection = connection.state;
  byId("offline").hidden = connection.state !== "reconnecting";
  if (refusal && (connection.state === "closed" || !summary)) {
    showNotice(t("This page cannot connect"), worded(refusal), [
      [t("Start a new game"), address(".")],
    ]);
  } else {
    setNoticeShown(false);
    if (summary) document.title = `${t("World {number}", { number: summary.number })} · Cosweep`;
  }
  if (appears) stage.element.focus({ preventScroll: true });
});
world.connection.start();
