/** The replay page. */

import { Stage } from "../draw/stage.js";
import { attachInput } from "../input/attach.js";
import { address, gameLink, here } from "../net/addresses.js";
import { fetchRound } from "../net/api.js";
import { byId, setText } from "../shared/dom.js";
import { boardDetails, ENDINGS, nameOf, ordinal, roundTitle } from "../shared/format.js";
import { showNotice } from "../shared/notice.js";
import { caption } from "./captions.js";
import { showChart } from "./chart.js";
import { mountExport } from "./export.js";
import { scrollPageFromBoard } from "./page_scroll.js";
import { Playback } from "./playback.js";
import { showPostMortem } from "./postmortem.js";
import { replayInput } from "./replay_input.js";
import { showStats } from "./stats.js";
import { showTeams } from "./teams.js";
import { Timeline } from "./timeline.js";
import { explainHit, highlightsOf } from "./verdicts.js";

/** @import { Report } from "../protocol.js" */

/** @type {Record<string, string>} */
const REFUSALS = {
  ongoing: "This round is not over yet",
  gone: "This round is no longer kept",
  not_found: "There is no such round",
};

const { game, round } = here();
byId("to-game", HTMLAnchorElement).href = gameLink(game);
const team = new URLSearchParams(location.search).get("team");
const { value, problem } = await fetchRound(game, round, team);
if (value) {
  showReplay(value);
} else {
  showNotice(REFUSALS[problem.code] ?? "The replay did not load", problem.message, [
    ["Back to the game", gameLink(game)],
    ["Start a new game", address(".")],
  ]);
}

/** @param {Report} report */
function showReplay(report) {
  const { settings, players, moves } = report;
  const whose = `Round ${report.round}${report.race?.team ? `, team ${report.race.team}` : ""}`;
  const details = [settings.title, roundTitle(settings), boardDetails(settings)];
  document.title = `${whose} · ${settings.title ?? "Cosweep"}`;
  setText(byId("title"), `${whose}: ${ending(report)}`);
  setText(byId("details"), details.filter(Boolean).join(" · "));
  showTeams(game, report);
  byId("table").classList.remove("loading");

  const stage = new Stage(byId("board"));
  const timeline = new Timeline(report);
  const { board } = timeline;
  const input = replayInput(stage, players);
  const markChart = showChart(timeline);
  /** @type {(kind: string, text: string) => void} */
  const say = (kind, text) => {
    byId("note").dataset.kind = kind;
    setText(byId("note"), text);
  };
  const playback = new Playback(timeline, (changed) => {
    const move = moves[timeline.position - 1];
    const name = nameOf(players, move?.player);
    const index = move ? board.index(move.row, move.col) : null;
    stage.marks.highlights = [];
    stage.marks.cursors = index === null ? [] : [{ player: move.player, name, index }];
    if (index !== null) stage.cameraController.keepInView(index);
    stage.animate(changed, index);
    say("tip", caption(timeline, players));
    input.point(null);
    markChart();
  });

  stage.show(board, { whole: true });
  playback.goTo(moves.length);
  const shortcuts = new Map([
    [" ", () => playback.toggle()],
    [",", () => playback.step(-1)],
    [".", () => playback.step(1)],
  ]);
  attachInput(stage, input, shortcuts);
  scrollPageFromBoard(stage);
  showStats(report);
  mountExport(game, report);
  showPostMortem(report, (hit) => {
    const { title, text } = explainHit(hit, players);
    playback.goTo(hit.move);
    stage.marks.cursors = [];
    stage.marks.highlights = highlightsOf(hit, board);
    stage.cameraController.showCells(stage.marks.highlights.map(([index]) => index));
    say("explanation", `${title}. ${text}`);
    byId("arena").scrollIntoView({ block: "nearest" });
  });
}

/** @param {Report} report */
function ending({ race, status }) {
  const place = race?.boards.find(({ team }) => team === race.team)?.place;
  return place ? `${ordinal(place)} place` : ENDINGS[status].toLowerCase();
}
