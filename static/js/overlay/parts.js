/** The plates that an overlay can have around its board. Each makes its element and a way to draw it. */

import { cellName } from "../board/cells.js";
import { ballotLeft, describeLead, onCrowdMove } from "../game/audience/vote_display.js";
import { gameLink } from "../net/addresses.js";
import { badge } from "../shared/badge.js";
import { html, icon, setText } from "../shared/dom.js";
import { clockTime, percent, unlimitedLives } from "../shared/format.js";
import { QrCode } from "../shared/qr_code.js";
import { keyed, redrawIn } from "../shared/render.js";
import { number, t } from "../shared/words.js";

/** @import { Game } from "../game/state/game.js" */

/** @typedef {[plate: HTMLElement, render: () => void]} Part */

const CLOCK_MS = 250;
const MAX_PLAYERS = 8;
// A race's bars need room too.
const MAX_RACERS = 4;
const NEWS_MS = 3500;

/**
 * @param {Game} game
 * @returns {Part}
 */
export function gauges(game) {
  const plate = html("p", { id: "overlay-gauges", class: "plate" });
  const render = () => {
    keyed(
      plate,
      readGauges(game),
      ([name]) => name,
      ([name]) => html("b", {}, name && icon(name), html("span")),
      (gauge, [, text]) => setText(/** @type {Element} */ (gauge.lastElementChild), text),
    );
    if (game.state.started_at !== null && !game.over) redrawIn(CLOCK_MS);
  };
  return [plate, render];
}

/**
 * @param {Game} game
 * @returns {[icon: string, text: string][]}
 */
function readGauges(game) {
  const { settings, mines_left, lives, race, status } = game.state;
  const seconds = Math.ceil(game.startsIn / 1000);
  /** @type {[string, string][]} */
  const readings = [
    ["clock", seconds ? t("Starts in {seconds}", { seconds }) : clockTime(game.elapsed)],
  ];
  // A hidden board's counters never move.
  if (!race || race.team !== null) {
    readings.push(["mine", number(mines_left)]);
    readings.push(["heart", unlimitedLives(settings) ? "∞" : number(lives)]);
  }
  if (!race) {
    const share = percent(game.progress);
    const ending = status === "won" ? t("All clear!") : t("Boom.");
    readings.push([
      "",
      status === "ongoing" ? t("{share} swept", { share }) : `${share} · ${ending}`,
    ]);
  }
  return readings;
}

/**
 * Each team's progress, with the team on show in bold.
 * @param {Game} game
 * @returns {Part}
 */
export function raceBars(game) {
  const plate = html("ul", { id: "overlay-race", class: "plate", hidden: true });
  const render = () => {
    const { race, settings } = game.state;
    plate.hidden = !race;
    keyed(
      plate,
      race?.boards ?? [],
      ({ team }) => team,
      () =>
        html(
          "li",
          { class: "meter" },
          html("span", { class: "team" }),
          icon("trophy"),
          html("span"),
        ),
      (row, { team, safe_left, lives, place }) => {
        const share = 1 - safe_left / (settings.rows * settings.cols - settings.mines);
        const [name, trophy, progress] = row.children;
        setText(
          name,
          lives || place ? t("Team {team}", { team }) : t("Team {team} · out", { team }),
        );
        trophy.toggleAttribute("hidden", place !== 1);
        setText(progress, percent(share));
        row.ariaCurrent = team === race?.team ? "true" : null;
        row.style.setProperty("--share", String(share));
      },
    );
  };
  return [plate, render];
}

/**
 * The round's best players.
 * @param {Game} game
 * @param {() => boolean} showsNames
 * @returns {Part}
 */
export function points(game, showsNames) {
  const plate = html("ul", { id: "overlay-points", class: "plate" });
  const render = () => {
    const { players, race } = game.state;
    const team = race?.boards.find(({ team }) => team === race.team);
    // Until a race is over, only the points of the team on show are known.
    const known = (/** @type {number} */ id) => !race || game.over || team?.players.includes(id);
    const best = players
      .filter(({ id }) => known(id) && (game.pointsOf(id) || game.presence.online.includes(id)))
      .sort((a, b) => game.pointsOf(b.id) - game.pointsOf(a.id))
      .slice(0, race ? MAX_RACERS : MAX_PLAYERS);
    keyed(
      plate,
      best,
      ({ id }) => id,
      ({ id }) => html("li", {}, badge(id), html("bdi"), html("b")),
      ({ children: [, name, score] }, { id, crowd }) => {
        setText(name, showsNames() || crowd ? game.nameOf(id) : t("Player {id}", { id }));
        setText(score, number(game.pointsOf(id)));
      },
    );
  };
  return [plate, render];
}

/**
 * A QR code of the watch link, which holds no key.
 * @param {Game} game
 * @returns {Part}
 */
export function watchCode(game) {
  const [picture, caption] = [html("div"), html("figcaption")];
  const plate = html("figure", { id: "overlay-qr", class: "plate" }, picture, caption);
  const code = new QrCode(picture);
  const render = () => {
    const { locked, settings } = game.state;
    code.show(gameLink(game.id));
    const toWatch = settings.audience === "watch" ? t("Scan to watch") : t("Scan to vote");
    setText(caption, settings.open && !locked ? t("Scan to play") : toWatch);
  };
  return [plate, render];
}

/**
 * A line that says which vote leads, and what the crowd has just played.
 * @param {Game} game
 * @returns {Part}
 */
export function voteLine(game) {
  const plate = html("p", { id: "overlay-votes", class: "plate meter" });
  let news = { text: "", until: 0 };
  onCrowdMove(game, (text) => {
    news = { text, until: performance.now() + NEWS_MS };
  });
  const render = () => {
    const fresh = news.until - performance.now();
    const call = game.votes.open ? t("Vote for the next move.") : "";
    setText(plate, fresh > 0 ? news.text : describeLead(game) || call);
    plate.style.setProperty("--share", String(fresh > 0 ? 0 : ballotLeft(game)));
    if (fresh > 0) redrawIn(fresh);
  };
  return [plate, render];
}

/**
 * What to type in the stream's chat, with a cell that this board has as the example.
 * @param {Game} game
 * @returns {Part}
 */
export function chatHelp(game) {
  const plate = html("p", { id: "overlay-chat", class: "plate" });
  const words = () => {
    const { rows, cols, flags } = game.state.settings;
    const dig = cellName(Math.min(rows, 8) - 1, Math.min(cols, 8) - 1);
    // Translators: {dig} and {flag} are examples of what to type, such as "H8" and "H8f".
    if (flags)
      return t("In chat, type a cell such as {dig} to dig it, or {flag} to flag it.", {
        dig,
        flag: `${dig}f`,
      });
    return t("In chat, type a cell such as {dig} to dig it.", { dig });
  };
  return [plate, () => setText(plate, game.votes.open ? words() : "")];
}
