/** How a finished round went, in a title and a few words, as this visitor sees it. */

import { count, duration, list, ordinal, percent } from "../../../shared/format.js";

/** @import { Race } from "../../../protocol.js" */
/** @import { Game } from "../../state/game.js" */

/** @typedef {{title: string, detail: string, mood: "won" | "lost" | "neutral"}} Headline */

/**
 * @param {Game} game
 * @returns {Headline}
 */
export function headline(game) {
  const { status, halted, result, race } = game.state;
  if (halted) {
    return { title: "Round halted", detail: "The server could not go on with it.", mood: "lost" };
  }
  if (race) return raceHeadline(game, race);
  const hints = result?.hints ? ` · ${count(result.hints, "hint")}` : "";
  const time = `in ${duration(game.elapsed)}${hints}`;
  if (status === "won") return { title: "All clear!", detail: `Swept ${time}`, mood: "won" };
  return { title: "Boom.", detail: `${percent(game.progress)} swept ${time}`, mood: "lost" };
}

/**
 * @param {Game} game
 * @param {Race} race
 * @returns {Headline}
 */
function raceHeadline(game, { boards }) {
  const first = boards.filter(({ place }) => place === 1);
  const teams = list(first.map(({ team }) => String(team)));
  const how =
    first[0]?.safe_left === 0 ? `cleared it in ${duration(game.elapsed)}` : "got furthest";
  const place = game.myTeam?.place;
  if (first.length > 1) {
    const title = place && place > 1 ? `${ordinal(place)} place` : "A tie!";
    return { title, detail: `Teams ${teams} ${how}`, mood: "neutral" };
  }
  if (place === 1) return { title: "You win!", detail: `Your team ${how}`, mood: "won" };
  if (!place) return { title: `Team ${teams} wins!`, detail: `They ${how}`, mood: "won" };
  return { title: `${ordinal(place)} place`, detail: `Team ${teams} ${how}`, mood: "neutral" };
}
