/** How a finished round went, in a title and a few words, as one visitor sees it. */

import { duration, ordinal, percent } from "../../shared/format.js";
import { t, tn } from "../../shared/words.js";

/** @import { GameState, Race } from "../../protocol.js" */

/** @typedef {{title: string, detail: string, mood: "won" | "lost" | "neutral"}} Headline */

/**
 * @param {GameState} state
 * @param {number | null} me
 * @returns {Headline}
 */
export function headline(state, me) {
  const { status, halted, result, race, settings, started_at, ended_at } = state;
  if (halted) {
    const detail = t("The server could not go on with it.");
    return { title: t("Round halted"), detail, mood: "lost" };
  }
  const time = duration(Math.max((ended_at ?? 0) - (started_at ?? 0), 0));
  if (race) return raceHeadline(race, me, time);
  const hints = result?.hints ? ` · ${tn("{n} hint", "{n} hints", result.hints)}` : "";
  if (status === "won") {
    return { title: t("All clear!"), detail: t("Swept in {time}", { time }) + hints, mood: "won" };
  }
  const share = percent(1 - state.safe_left / (settings.rows * settings.cols - settings.mines));
  const detail = t("{share} swept in {time}", { share, time }) + hints;
  return { title: t("Boom."), detail, mood: "lost" };
}

/**
 * @param {Race} race
 * @param {number | null} me
 * @param {string} time
 * @returns {Headline}
 */
function raceHeadline({ boards, winners = [] }, me, time) {
  const ours = boards.find(({ players }) => players.includes(me ?? 0));
  const won = winners.includes(ours?.team ?? 0);
  const placed = ours?.place && !won && t("{place} place", { place: ordinal(ours.place) });
  if (winners.length === 0) {
    return { title: t("A tie!"), detail: t("Every team got equally far"), mood: "neutral" };
  }
  if (winners.length > 1) {
    const detail = t("Teams {teams} share first place", { teams: winners });
    return { title: placed || t("A tie!"), detail, mood: won ? "won" : "neutral" };
  }
  const [team] = winners;
  const cleared = boards.find((board) => board.team === team)?.safe_left === 0;
  if (won) {
    const detail = cleared
      ? t("Your team cleared it in {time}", { time })
      : t("Your team got furthest");
    return { title: t("You win!"), detail, mood: "won" };
  }
  return {
    title: placed || t("Team {team} wins!", { team }),
    detail: cleared
      ? t("Team {team} cleared it in {time}", { team, time })
      : t("Team {team} got furthest", { team }),
    mood: placed ? "neutral" : "won",
  };
}
