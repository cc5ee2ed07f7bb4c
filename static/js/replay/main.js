/** The replay page. */

import { Stage } from "../draw/stage.js";
import { address, gameLink, here } from "../net/addresses.js";
import { fetchRound } from "../net/api.js";
import { byId } from "../shared/dom.js";
import { Note } from "../shared/note.js";
import { showNotice } from "../shared/notice.js";
import { onRender } from "../shared/render.js";
import { t, worded } from "../shared/words.js";
import { mountBoard } from "./board.js";
import { mountChart } from "./chart.js";
import { mountExport } from "./export.js";
import { mountHeading } from "./heading.js";
import { mountNextRound } from "./next_round.js";
import { mountPlayback } from "./playback.js";
import { mountPostMortem } from "./postmortem.js";
import { Replay } from "./replay.js";
import { mountReview } from "./review/review.js";
import { mountStats } from "./stats.js";

const { game, round } = here();
byId("to-game", HTMLAnchorElement).href = gameLink(game);
const team = new URLSearchParams(location.search).get("team");
const { value, problem } = await fetchRound(game, round, team);
if (value) {
  byId("table").classList.remove("loading");
  const replay = new Replay(game, value, new Stage(byId("board")), new Note());
  mountHeading(replay);
  mountNextRound(replay);
  mountBoard(replay);
  mountPlayback(replay);
  mountReview(replay);
  mountPostMortem(replay);
  mountStats(replay);
  mountChart(replay);
  mountExport(replay);
} else {
  onRender(() =>
    showNotice(refusalTitle(problem.code), worded(problem), [
      [t("Back to the game"), gameLink(game)],
      [t("Start a new game"), address(".")],
    ]),
  );
}

/** @param {string} code */
function refusalTitle(code) {
  if (code === "ongoing") return t("This round is not over yet");
  if (code === "gone") return t("This round is no longer kept");
  return code === "not_found" ? t("There is no such round") : t("The replay did not load");
}
