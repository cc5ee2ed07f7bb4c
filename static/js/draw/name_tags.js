/** Players' names on the board. A name goes only where it hides nothing, or else is left out. */

import { HIDDEN, ZERO } from "../board/cells.js";
import { preferences } from "../shared/preferences.js";
import { overlap } from "./camera.js";

/** @import { Board } from "../board/board.js" */
/** @import { Brush } from "./brush.js" */
/** @import { Box, Camera } from "./camera.js" */
/** @import { CellLabel, Marks } from "./marks.js" */

const BRIEF_MS = 2500;
// A cursor that slips off the board and back is not introduced again.
const FORGET_MS = 20_000;
const MAX_SHOWN = 24;

export class NameTags {
  /** @type {"always" | "never" | null} overrides the player's preference */
  mode = null;
  /** @type {number[]} hidden cells that show votes, which a name must leave in sight */
  voted = [];
  /** When the first of the brief names on show is to go. */
  nextExpiry = Infinity;
  /** @type {Map<string, {first: number, last: number}>} when each name was drawn for */
  #seen = new Map();

  /**
   * @param {Brush} brush
   * @param {Board} board
   * @param {Marks} marks
   * @param {number} now
   */
  draw(brush, board, marks, now) {
    const { ctx, camera } = brush;
    const cells = [...marks.cursors, ...marks.hitLabels, ...marks.pings].map(({ index }) => index);
    const busy = new Set([marks.hover, marks.focus, ...cells, ...this.voted]);
    for (const [index] of marks.highlights) busy.add(index);
    /** @param {number} index */
    const isFree = (index) => !busy.has(index) && [HIDDEN, ZERO].includes(board.at(index));
    const taken = camera.covered ? [camera.covered] : [];
    for (const { player, name, index } of this.#due(marks, camera, now).slice(0, MAX_SHOWN)) {
      const tag = brush.tagFor(player, name);
      const place = placesAround(brush, index, tag).find(
        (box) =>
          !taken.some((other) => overlap(box, other)) &&
          (!camera.legible || cellsUnder(camera, box).every(isFree)),
      );
      if (!place) continue;
      taken.push(place);
      ctx.drawImage(tag, place.left, place.top);
    }
  }

  /**
   * The names to show now, the most wanted first: on request, with a ping, or while they are new.
   * @param {Marks} marks
   * @param {Camera} camera
   * @param {number} now
   */
  #due({ cursors, hitLabels, pings, hover, focus }, camera, now) {
    const mode = this.mode ?? preferences.nameTags;
    this.nextExpiry = Infinity;
    if (mode === "never") return [];
    const inView = (/** @type {CellLabel} */ { index }) => camera.shows(index);
    const named = [
      ...hitLabels.map((label) => ({ ...label, key: `${label.player} ${label.index}` })),
      ...cursors.map((label) => ({ ...label, key: `${label.player} ${label.name}` })),
    ].filter(inView);
    const fresh = named.filter(({ key, player, index }) => {
      // Whoever is named on their mine is not named at their cursor too.
      const hits = hitLabels.filter((hit) => hit.player === player && inView(hit));
      if (hits.length && !hits.some((hit) => hit.index === index)) return false;
      const first = this.#seen.get(key)?.first ?? now;
      this.#seen.set(key, { first, last: now });
      if (mode === "always") return true;
      if (now < first + BRIEF_MS) this.nextExpiry = Math.min(this.nextExpiry, first + BRIEF_MS);
      return now < first + BRIEF_MS;
    });
    for (const [key, { last }] of this.#seen) if (now - last > FORGET_MS) this.#seen.delete(key);
    const asked = named.filter(({ index }) => index === hover || index === focus);
    const all = [...asked, ...pings.filter(inView), ...fresh];
    return [...new Map(all.map((label) => [`${label.player} ${label.index}`, label])).values()];
  }
}

/**
 * Where a tag may stand beside its cell, inside the window, the best place first.
 * @param {Brush} brush
 * @param {number} index
 * @param {{width: number, height: number}} tag
 * @returns {Box[]}
 */
function placesAround({ camera, side }, index, { width, height }) {
  const { x, y } = camera.centreOf(index);
  const away = side / 2 + 3 * camera.ratio;
  const corners = [y - away - height, y + away].flatMap((top) => [
    [x - side / 2, top],
    [x + side / 2 - width, top],
  ]);
  const sides = [y - height / 2, y - away - height, y + away].flatMap((top) => [
    [x + away, top],
    [x - away - width, top],
  ]);
  const { window } = camera;
  return [...corners, ...sides]
    .map((corner) => corner.map(Math.round))
    .map(([left, top]) => ({ left, top, right: left + width, bottom: top + height }))
    .filter((box) => box.left >= window.left && box.right <= window.right)
    .filter((box) => box.top >= window.top && box.bottom <= window.bottom);
}

/**
 * @param {Camera} camera
 * @param {Box} box
 */
function cellsUnder(camera, box) {
  const { left, top, right, bottom } = camera.cellsIn(box);
  const cells = [];
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) cells.push(row * camera.cols + col);
  }
  return cells;
}
