/** The plates that an overlay can have around its board. Each keeps itself up to date. */

import { ballotLeft, describeLead, showVotes } from "../game/panels/vote_display.js";
import { gameLink } from "../net/addresses.js";
import { makeQrCode } from "../net/api.js";
import { badge } from "../shared/badge.js";
import { html, icon, setText } from "../shared/dom.js";
import { clockTime, number, percent, unlimitedLives } from "../shared/format.js";
import { drawQrCode } from "../shared/qr_code.js";

/** @import { Stage } from "../draw/stage.js" */
/** @import { Game } from "../game/state/game.js" */

const CLOCK_MS = 250;
const MAX_PLAYERS = 8;
// A race's bars need room too.
const MAX_RACERS = 4;
const NEWS_MS = 3500;
const QR_RETRY_MS = 15_000;

/** @param {Game} game */
export function gauges(game) {
  const plate = html("p", { id: "overlay-gauges", class: "plate" });
  let drawn = "";
  const draw = () => {
    if (!game.loaded) return;
    const readings = readGauges(game);
    if (drawn === JSON.stringify(readings)) return;
    drawn = JSON.stringify(readings);
    plate.replaceChildren(
      ...readings.map(([name, text]) => html("b", {}, name && icon(name), text)),
    );
  };
  game.on("change", draw);
  setInterval(draw, CLOCK_MS);
  return plate;
}

/**
 * @param {Game} game
 * @returns {[icon: string, text: string][]}
 */
function readGauges(game) {
  const { settings, mines_left, lives, race, status } = game.state;
  const countdown = Math.ceil(game.startsIn / 1000);
  /** @type {[string, string][]} */
  const readings = [["clock", countdown ? `in ${countdown}` : clockTime(game.elapsed)]];
  // A hidden board's counters never move.
  if (!race || race.team !== null) {
    readings.push(["mine", number(mines_left)]);
    readings.push(["heart", unlimitedLives(settings) ? "∞" : number(lives)]);
  }
  if (!race) {
    const ending = { ongoing: "swept", won: "· All clear!", lost: "· Boom." }[status];
    readings.push(["", `${percent(game.progress)} ${ending}`]);
  }
  return readings;
}

/**
 * Each team's progress, with the team on show in bold.
 * @param {Game} game
 */
export function raceBars(game) {
  const plate = html("ul", { id: "overlay-race", class: "plate", hidden: true });
  game.track(
    () => game.state.race,
    () => {
      const { race, settings } = game.state;
      const rows = (race?.boards ?? []).map(({ team, safe_left, lives, place }) => {
        const share = 1 - safe_left / (settings.rows * settings.cols - settings.mines);
        const row = html(
          "li",
          { class: "meter", "aria-current": team === race?.team && "true" },
          html("span", { class: "team" }, `Team ${team}${lives || place ? "" : " · out"}`),
          place === 1 && icon("trophy"),
          percent(share),
        );
        row.style.setProperty("--share", String(share));
        return row;
      });
      plate.replaceChildren(...rows);
      plate.hidden = !race;
    },
  );
  return plate;
}

/**
 * The round's best players.
 * @param {Game} game
 * @param {() => boolean} showsNames
 */
export function points(game, showsNames) {
  const plate = html("ul", { id: "overlay-points", class: "plate" });
  const rows = () => {
    const { players, race } = game.state;
    const team = race?.boards.find(({ team }) => team === race.team);
    // Until a race is over, only the points of the team on show are known.
    const known = (/** @type {number} */ id) => !race || game.over || team?.players.includes(id);
    return players
      .filter(({ id }) => known(id) && (game.pointsOf(id) || game.presence.online.includes(id)))
      .map(({ id, crowd }) => ({
        id,
        name: showsNames() || crowd ? game.nameOf(id) : `Player ${id}`,
        points: game.pointsOf(id),
      }))
      .sort((a, b) => b.points - a.points)
      .slice(0, race ? MAX_RACERS : MAX_PLAYERS);
  };
  game.track(rows, () => {
    plate.replaceChildren(
      ...rows().map(({ id, name, points }) =>
        html("li", {}, badge(id), html("bdi", {}, name), html("b", {}, number(points))),
      ),
    );
  });
  return plate;
}

/**
 * A QR code of the watch link, which holds no key.
 * @param {Game} game
 */
export function watchCode(game) {
  const plate = html("figure", { id: "overlay-qr", class: "plate" });
  const caption = html("figcaption");
  const fetchCode = async () => {
    const { value } = await makeQrCode(gameLink(game.id));
    if (value) plate.replaceChildren(drawQrCode(value.rows), caption);
    else setTimeout(fetchCode, QR_RETRY_MS);
  };
  fetchCode();
  game.on("snapshot", () => {
    setText(caption, `Scan to ${game.state.settings.audience === "watch" ? "watch" : "vote"}`);
  });
  return plate;
}

/**
 * The heat map, and a line that says what leads and what the crowd has just played.
 * @param {Game} game
 * @param {Stage} stage
 */
export function voteLine(game, stage) {
  const plate = html("p", { id: "overlay-votes", class: "plate meter" });
  let [news, timer] = ["", 0];
  const draw = () => {
    const call = game.votes.open ? "Vote for the next move." : "";
    setText(plate, news || describeLead(game) || call);
    plate.style.setProperty("--share", String(news ? 0 : ballotLeft(game)));
  };
  /** @param {string} text */
  const tell = (text) => {
    news = text;
    clearTimeout(timer);
    if (text) timer = setTimeout(() => tell(""), NEWS_MS);
    draw();
  };
  showVotes({ game, stage }, { heatMap: () => true, onChange: draw, onPlayed: tell });
  return plate;
}
