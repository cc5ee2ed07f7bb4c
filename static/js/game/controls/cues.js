/** The sounds of a game, beyond those of its moves. Each repeats something on the screen. */

import { playSound } from "../../play/sound.js";

/** @import { GameState } from "../../protocol.js" */
/** @import { Game } from "../state/game.js" */

const FRESH_PING_MS = 1500;

/** @param {Game} game */
export function cueSounds(game) {
  /** @param {GameState | null} before */
  const cueEnd = (before) => {
    const { round, status } = game.state;
    const wasOn = before?.round === round && before.status === "ongoing";
    if (wasOn && status !== "ongoing") playSound(status);
  };
  game.on("snapshot", cueEnd);
  game.on("diff", (_diff, _changed, before) => cueEnd(before));
  game.onMessage("chat", ({ lines, all }) => {
    if (!all && lines.some(({ player }) => player !== game.me)) playSound("chat");
  });
  cuePings(game);
  cueCountdown(game);
  cueKnocks(game);
}

/** @param {Game} game */
function cuePings(game) {
  let heard = 0;
  game.on("presence", () => {
    const latest = Math.max(heard, ...game.presence.pings.map((ping) => ping[3]));
    if (latest > heard && game.connection.now - latest < FRESH_PING_MS) playSound("ping");
    heard = latest;
  });
}

/** @param {Game} game */
function cueCountdown(game) {
  /** @type {number[]} */
  let timers = [];
  /** @param {GameState | null} before */
  const schedule = (before) => {
    if (before?.started_at === game.state.started_at) return;
    for (const timer of timers) clearTimeout(timer);
    const left = game.startsIn;
    const beats = left ? [3, 2, 1, 0].filter((beat) => left > beat * 1000 - 500) : [];
    timers = beats.map((beat) =>
      setTimeout(() => playSound(beat ? "count" : "go"), left - beat * 1000),
    );
  };
  game.on("snapshot", schedule);
  game.on("diff", (_diff, _changed, before) => schedule(before));
}

/** @param {Game} game */
function cueKnocks(game) {
  let waiting = 0;
  game.onMessage("knocks", (knocks) => {
    if (waiting === 0 && knocks.waiting.length > 0) playSound("knock");
    waiting = knocks.waiting.length;
  });
  game.onMessage("admitted", () => playSound("go"));
}
