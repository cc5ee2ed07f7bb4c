/** On a finished board: who hit which mine, and what the solver makes of the one that lost it. */

import { EXPLODED } from "../../board/cells.js";
import { explainHit, highlightsOf } from "../../replay/verdicts.js";
import { recapOf } from "./recap.js";

/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */

const MAX_HIT_LABELS = 12;

/** @param {Page} page */
export function mountVerdict(page) {
  const { game, stage, note, layout } = page;
  page.render(() => {
    stage.marks.hitLabels = game.over ? hitLabels(game) : [];
  });
  stage.marks.offer("verdict", () => {
    const hit = lastHit(game);
    return hit ? highlightsOf(hit, game.board).filter(([, role]) => role !== "mine") : [];
  });
  note.offer("explanation", () => {
    const [hit, recap] = [lastHit(game), recapOf(game)];
    if (!hit || !recap) return "";
    const { title, text } = explainHit(hit, recap.players);
    // A phone has room only for the part that names the mine.
    return layout.compact ? text : `${title}. ${text}`;
  });

  const showMine = () => {
    if (!lostToMine(game) || !stage.camera.overflows) return;
    const [hit, blast] = [lastHit(game), hitLabels(game).at(-1)];
    if (hit) stage.cameraController.showCells(highlightsOf(hit, game.board).map(([cell]) => cell));
    else if (blast) stage.cameraController.goTo(blast.index);
  };
  game.on("snapshot", showMine);
  game.on("diff", ({ status }) => status && showMine());
  game.onMessage("recap", showMine);
}

/**
 * A team that was only outrun lost to no mine.
 * @param {Game} game
 */
function lostToMine(game) {
  return game.loaded && game.state.status === "lost" && game.state.lives === 0;
}

/** @param {Game} game */
function lastHit(game) {
  return lostToMine(game) ? recapOf(game)?.hits.at(-1) : undefined;
}

/** @param {Game} game */
function hitLabels(game) {
  return [...game.board.owners]
    .filter(([index]) => game.board.cells[index] === EXPLODED)
    .slice(-MAX_HIT_LABELS)
    .map(([index, player]) => ({ index, player, name: game.nameOf(player) }));
}
