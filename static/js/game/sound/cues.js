/** Which sound goes with what happens, and the mute. Each sound repeats something on the screen. */

import { FLAG } from "../../board/cells.js";
import { byId } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";
import { Synth } from "./synth.js";

/** @import { Diff, GameState } from "../../protocol.js" */
/** @import { Page } from "../page.js" */
/** @import { Game } from "../state/game.js" */
/** @import { SoundName } from "./synth.js" */

const FRESH_PING_MS = 1500;

/** @param {Page} page */
export function mountSound({ game, shortcuts }) {
  const synth = new Synth();
  shortcuts.set("m", offerMute(synth));
  for (const gesture of ["pointerdown", "pointerup", "keydown"]) {
    // A finger counts as a gesture only when it lifts, and some keys never do.
    const unlock = () => navigator.userActivation?.hasBeenActive !== false && synth.unlock();
    addEventListener(gesture, unlock, { capture: true });
  }

  game.on("diff", (diff, changed, before) => {
    const sound = soundOf(game, diff, changed, before);
    if (sound) synth.play(sound);
  });
  game.on("snapshot", (before) => {
    const ended = before?.round === game.state.round && before.status === "ongoing";
    if (ended && game.state.status !== "ongoing") synth.play(game.state.status);
  });
  game.onMessage("chat", ({ lines, all }) => {
    if (!all && lines.some(({ player }) => player !== game.me)) synth.play("chat");
  });
  cuePings(game, synth);
  cueCountdown(game, synth);
  cueKnocks(game, synth);
}

/**
 * Returns the way to switch it.
 * @param {Synth} synth
 */
function offerMute(synth) {
  const control = byId("mute");
  const load = () => {
    synth.muted = recall("muted") === true;
    control.ariaPressed = String(synth.muted);
  };
  const toggle = () => {
    synth.muted = !synth.muted;
    control.ariaPressed = String(synth.muted);
    remember("muted", synth.muted);
    synth.unlock();
  };
  load();
  addEventListener("storage", ({ key }) => key?.endsWith(":muted") && load());
  control.addEventListener("click", toggle);
  control.hidden = false;
  return toggle;
}

/**
 * @param {Game} game
 * @param {Diff} diff
 * @param {number[]} changed
 * @param {GameState} before
 * @returns {SoundName | null}
 */
function soundOf({ state, board, me }, diff, changed, before) {
  if (before.status === "ongoing" && state.status !== "ongoing") return state.status;
  if (state.lives < before.lives) return "mine";
  if (!diff.by?.some((player) => player === me) || changed.length === 0) return null;
  if (diff.new_owners?.some(([cell, player]) => player === me && board.cells[cell] === FLAG)) {
    return "flag";
  }
  const opened = before.safe_left - state.safe_left;
  if (opened === 0) return "unflag";
  return opened > 1 ? "cascade" : "dig";
}

/**
 * @param {Game} game
 * @param {Synth} synth
 */
function cuePings(game, synth) {
  let heard = 0;
  game.on("presence", () => {
    const latest = Math.max(heard, ...game.presence.pings.map((ping) => ping[3]));
    if (latest > heard && game.connection.now - latest < FRESH_PING_MS) synth.play("ping");
    heard = latest;
  });
}

/**
 * @param {Game} game
 * @param {Synth} synth
 */
function cueCountdown(game, synth) {
  /** @type {number[]} */
  let timers = [];
  const schedule = () => {
    for (const timer of timers) clearTimeout(timer);
    const left = (game.state.started_at ?? 0) - game.connection.now;
    // A first reveal also sets the start, and this page's clock may be a little behind.
    const beats = left > 500 ? [3, 2, 1, 0].filter((beat) => left > beat * 1000 - 500) : [];
    timers = beats.map((beat) =>
      setTimeout(() => synth.play(beat ? "count" : "go"), left - beat * 1000),
    );
  };
  game.track(() => game.state.started_at, schedule);
}

/**
 * @param {Game} game
 * @param {Synth} synth
 */
function cueKnocks(game, synth) {
  let waiting = 0;
  game.onMessage("knocks", (knocks) => {
    if (waiting === 0 && knocks.waiting.length > 0) synth.play("knock");
    waiting = knocks.waiting.length;
  });
  game.onMessage("admitted", () => synth.play("go"));
}
