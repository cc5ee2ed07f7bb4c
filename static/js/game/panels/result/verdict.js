/** On a finished board: who hit which mine, and what the solver makes of the one that lost it. */

import { EXPLODED } from "../../../board/cells.js";
import { explainHit, highlightsOf } from "../../../replay/verdicts.js";
import { recapOf } from "./recap.js";

/** @import { Page } from "../../page.js" */

const MAX_HIT_LABELS = 12;
/** @type {import("../../../draw/marks.js").Highlights} */
let shown = [];

/** @param {Page} page */
export function mountVerdict(page) {
  const { game, note } = page;
  page.stage.marks.offer("verdict", () => shown);
  const show = () => {
    shown = [];
    note.set("explanation", "");
    if (!game.over) return;
    nameHits(page);
    explainLoss(page);
  };
  game.on("snapshot", show);
  game.on("diff", (diff) => {
    if (diff.status) show();
    else if (game.over && diff.players) nameHits(page);
  });
  game.onMessage("recap", () => game.loaded && game.over && explainLoss(page));
}

/** @param {Page} page */
function nameHits({ game, stage }) {
  const { board } = game;
  const hits = [...board.owners].filter(([index]) => board.cells[index] === EXPLODED);
  stage.marks.hitLabels = hits
    .slice(-MAX_HIT_LABELS)
    .map(([index, player]) => ({ index, player, name: game.nameOf(player) }));
  stage.refresh();
}

/** @param {Page} page */
function explainLoss({ game, stage, note }) {
  const { board, state } = game;
  // A team that was only outrun lost to no mine.
  if (state.status !== "lost" || state.lives > 0) return;
  const recap = recapOf(game);
  const hit = recap?.hits.at(-1);
  if (!recap || !hit) {
    const blast = stage.marks.hitLabels.at(-1);
    if (blast && stage.camera.overflows) stage.cameraController.goTo(blast.index);
    return;
  }
  const highlights = highlightsOf(hit, board);
  shown = highlights.filter(([, role]) => role !== "mine");
  if (stage.camera.overflows) stage.cameraController.showCells(highlights.map(([cell]) => cell));
  stage.refresh();
  const { title, text } = explainHit(hit, recap.players);
  note.set("explanation", `${title}. ${text}`);
}
