/** What a screen reader hears of the others: a new round, and now and then a summary of moves. */

import { EXPLODED, FLAG } from "../../board/cells.js";
import { byId, setText } from "../../shared/dom.js";
import { t, tn } from "../../shared/words.js";

const SUMMARY_MS = 5000;
const MAX_NAMED = 3;

/** @param {import("../state/game.js").Game} game */
export function announceTeammates(game) {
  let activity = noActivity();
  let timer = 0;

  game.on("snapshot", (before) => {
    const { round } = game.state;
    if (!before || before.round === round) return;
    activity = noActivity();
    setText(byId("spoken-team"), t("Round {round} has begun.", { round }));
  });

  game.on("diff", (diff, changed, before) => {
    const { board, state, me } = game;
    const others = diff.by?.filter((player) => player !== me) ?? [];
    if (others.length === 0 || changed.length === 0) return;
    for (const player of others) activity.movers.add(player);
    activity.opened += before.safe_left - state.safe_left;
    for (const [index, player] of diff.new_owners ?? []) {
      if (player !== me && board.cells[index] === FLAG) activity.flagged++;
      if (player !== me && board.cells[index] === EXPLODED) activity.hit++;
    }
    if (!timer) timer = setTimeout(summarise, SUMMARY_MS);
  });

  function summarise() {
    const { movers, opened, flagged, hit } = activity;
    activity = noActivity();
    timer = 0;
    if (!opened && !flagged && !hit) return;
    const names = [...movers].map((player) => game.nameOf(player));
    const sentences = [
      names.length > MAX_NAMED
        ? tn("Moves by {n} player.", "Moves by {n} players.", names.length)
        : t("Moves by {names}.", { names }),
      opened && tn("{n} cell opened.", "{n} cells opened.", opened),
      flagged && tn("{n} flag set.", "{n} flags set.", flagged),
      hit && tn("{n} mine hit.", "{n} mines hit.", hit),
      tn("{n} safe cell to go.", "{n} safe cells to go.", game.state.safe_left),
    ];
    setText(byId("spoken-team"), sentences.filter(Boolean).join(" "));
  }
}

function noActivity() {
  return { movers: /** @type {Set<number>} */ (new Set()), opened: 0, flagged: 0, hit: 0 };
}
