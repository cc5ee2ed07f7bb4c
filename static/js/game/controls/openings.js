/** Keeps openings from going unseen: the view goes to the first, and arrows point to later ones. */

import { isOpen, ZERO } from "../../board/cells.js";

/** @import { Board } from "../../board/board.js" */

// An opening can be the whole of a huge board, and a sample tells as well where it lies.
const MAX_SAMPLED = 2000;

/** @param {import("../page.js").Page} page */
export function showOpenings({ game, stage }) {
  const { camera, cameraController, marks } = stage;

  /** @param {number[]} opened */
  const goToOpening = (opened) => {
    const numbers = opened.filter((index) => game.board.cells[index] !== ZERO);
    const cells = sample(numbers.length ? numbers : opened);
    // A view of the whole board stays, however small its cells are.
    if (!camera.overflows || cells.every((index) => camera.shows(index))) return;
    cameraController.showCells([...cells, nearestToMiddle(cells)], camera.cell / camera.ratio);
  };

  /** @param {number[]} cells */
  const nearestToMiddle = (cells) => {
    const away = (/** @type {number} */ index) => {
      const { x, y } = camera.centreOf(index);
      return Math.hypot(x - camera.middle.x, y - camera.middle.y);
    };
    return cells.reduce((best, index) => (away(index) < away(best) ? index : best));
  };

  game.on("snapshot", (before) => {
    if (before?.deal === game.state.deal) return;
    // The stage has its size only once the page is shown, and is measured in the frame after.
    const { board } = game;
    const look = () => {
      if (game.board !== board || !camera.overflows) return;
      const opened = openCells(board);
      if (!opened.some((index) => camera.shows(index))) goToOpening(opened);
    };
    requestAnimationFrame(() => requestAnimationFrame(look));
  });

  game.on("diff", ({ by }, changed, before) => {
    const own = by?.length === 1 && by[0] === game.me && !game.startsIn;
    if (game.over || own) return;
    const opened = changed.filter((index) => isOpen(game.board.cells[index]));
    if (opened.length === 0) return;
    if (before.started_at === null) return goToOpening(opened);
    if (by?.length !== 1 || opened.some((index) => camera.shows(index))) return;
    marks.openings.set(by[0], { index: opened[opened.length >> 1], at: performance.now() });
  });
}

/** @param {Board} board */
function openCells({ cells }) {
  const opened = [];
  for (let index = 0; index < cells.length; index++) if (isOpen(cells[index])) opened.push(index);
  return opened;
}

/** @param {number[]} cells */
function sample(cells) {
  const step = Math.ceil(cells.length / MAX_SAMPLED);
  return cells.filter((_, place) => place % step === 0);
}
