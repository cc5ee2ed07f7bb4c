/** Drawing what changes with time alone: a stun that wears off, and the countdown to a start. */

/**
 * Calls `draw` after every change, and whenever a stun or the countdown passes a whole second.
 * @param {import("../state/game.js").Game} game
 * @param {() => void} draw
 */
export function everySecondLeft(game, draw) {
  let timer = 0;
  const tick = () => {
    clearTimeout(timer);
    // Read before drawing, or a wait that ends in between would never be drawn as ended.
    const waits = [game.startsIn, ...game.state.stunned.map(([id]) => game.stunnedFor(id))];
    const next = waits.filter((wait) => wait > 0).map((wait) => wait % 1000);
    draw();
    if (next.length) timer = setTimeout(tick, Math.min(...next) + 1);
  };
  game.on("change", tick);
}

/** @param {number} milliseconds */
export function secondsLeft(milliseconds) {
  return Math.ceil(milliseconds / 1000);
}
