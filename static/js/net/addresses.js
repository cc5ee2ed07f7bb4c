/** Every address grows from the page's base, so any scheme, port and sub-path will do. */

/** @param {string} path */
export function address(path) {
  return new URL(path, document.baseURI).href;
}

/**
 * @param {string} game
 * @param {string} [key]
 */
export function gameLink(game, key) {
  return address(`g/${game}${key ? `#${key}` : ""}`);
}

/**
 * Watches even in a browser that holds a seat in the game.
 * @param {string} game
 */
export function watchOnlyLink(game) {
  return address(`g/${game}?watch`);
}

/**
 * Takes a seat at an open table.
 * @param {string} game
 */
export function sitLink(game) {
  return address(`g/${game}?sit`);
}

/**
 * @param {string} game
 * @param {number} round
 * @param {number} [team] whose board of a race
 */
export function replayLink(game, round, team) {
  return address(`g/${game}/rounds/${round}${team ? `?team=${team}` : ""}`);
}

/** @param {{date: string, difficulty: string}} board */
export function dailyLink({ date, difficulty }) {
  return address(`daily?date=${date}&difficulty=${difficulty}`);
}

/** @param {string} game */
export function socketAddress(game) {
  return address(`ws/${game}`).replace(/^http/, "ws");
}

/** The game and the round that this page's own address names. */
export function here() {
  const [, game = "", round = ""] =
    location.pathname.match(/\/g\/([^/]+)(?:\/rounds\/([^/]+))?\/?$/) ?? [];
  return { game, round };
}
