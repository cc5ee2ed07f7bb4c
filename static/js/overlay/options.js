/** The overlay's switches, as its address gives them. */

/**
 * @typedef {object} OverlayOptions
 * @property {boolean} gauges
 * @property {boolean} rulers
 * @property {boolean} points
 * @property {boolean} votes
 * @property {boolean} chat what to type in the stream's chat, which comes with `votes` unless refused
 * @property {boolean} qr
 * @property {boolean | null} names null shows them unless the game is public
 * @property {"light" | "dark" | null} theme null follows the browser
 * @property {number | null} team whose board to show in a race
 */

const PARTS = /** @type {const} */ (["gauges", "rulers", "points", "votes", "qr"]);
const OFF = ["0", "off", "false", "no"];
export const MAX_TEAMS = 8;

/**
 * A value that makes no sense is taken as absent, since a stream is no place for an error.
 * @param {string} search
 * @returns {OverlayOptions}
 */
export function readOptions(search) {
  const query = new URLSearchParams(search.toLowerCase());
  const on = (/** @type {string} */ name) => !OFF.includes(query.get(name) ?? "0");
  const [gauges, rulers, points, votes, qr] = PARTS.map(on);
  const [theme, team] = [query.get("theme"), Number(query.get("team"))];
  return {
    ...{ gauges, rulers, points, votes, qr },
    chat: query.has("chat") ? on("chat") : votes,
    names: query.has("names") ? on("names") : null,
    theme: theme === "light" || theme === "dark" ? theme : null,
    team: Number.isInteger(team) && team >= 1 && team <= MAX_TEAMS ? team : null,
  };
}

/**
 * The query that `readOptions` reads back.
 * @param {OverlayOptions} options
 */
export function writeOptions(options) {
  const { votes, chat, names, theme, team } = options;
  const switches = [
    ...PARTS.filter((part) => options[part]),
    chat !== votes && `chat=${Number(chat)}`,
    names !== null && `names=${Number(names)}`,
    theme && `theme=${theme}`,
    team && `team=${team}`,
  ];
  return ["?overlay", ...switches.filter(Boolean)].join("&");
}
