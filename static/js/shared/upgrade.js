/**
 * Reloads a tab that has stayed open over an upgrade, since new panels may not fit its old modules.
 * It waits for a moment when nothing would be lost.
 */

import { RULES } from "./rules.js";

const QUIET_MS = 2000;
const RETRY_MS = 500;
const RELOADED_FOR = "cosweep:reloaded-for";

/** @type {(() => boolean)[]} */
const holds = [];
/** @type {Set<HTMLInputElement>} fields that were typed in, and not sent since */
const drafts = new Set();
let lastInput = Number.NEGATIVE_INFINITY;
let pressing = false;
let waiting = 0;

/** @param {() => boolean} busy whether a reload now would cost something, such as a race's time */
export function holdReloadWhile(busy) {
  holds.push(busy);
}

/** Ask the server for its version. An upgrade restarts it, so a socket asks when it comes back. */
export async function checkVersion() {
  const reply = await fetch("static/version").catch(() => null);
  if (reply?.ok) noteVersion(await reply.text());
}

export function watchForUpgrades() {
  // Each script that is loaded later says which version it is from.
  addEventListener("version", (event) => noteVersion(/** @type {CustomEvent} */ (event).detail));
  document.addEventListener("visibilitychange", () => document.hidden || checkVersion());
  for (const name of ["pointerdown", "pointerup", "pointercancel", "keydown", "wheel", "input"]) {
    addEventListener(name, noteInput, { capture: true, passive: true });
  }
  addEventListener("submit", ({ target }) => {
    for (const field of drafts) if (field.form === target) drafts.delete(field);
  });
}

/** @param {Event} event */
function noteInput({ type, target }) {
  lastInput = performance.now();
  if (type.startsWith("pointer")) pressing = type === "pointerdown";
  if (type === "input" && target instanceof HTMLInputElement && target.selectionStart !== null) {
    drafts.add(target);
  }
}

/** @param {string} version */
function noteVersion(version) {
  // While old and new servers share an address, each reload may land on either.
  if (version === RULES.version || waiting || (reloadedFor() ?? [version]).includes(version))
    return;
  waiting = setInterval(() => {
    if (wouldLoseSomething()) return;
    clearInterval(waiting);
    sessionStorage.setItem(RELOADED_FOR, [...(reloadedFor() ?? []), version].slice(-20).join(" "));
    location.reload();
  }, RETRY_MS);
}

/** Null where storage is blocked: a reload would then lose the seat, and could repeat for ever. */
function reloadedFor() {
  try {
    return sessionStorage.getItem(RELOADED_FOR)?.split(" ") ?? [];
  } catch {
    return null;
  }
}

function wouldLoseSomething() {
  return (
    pressing ||
    performance.now() - lastInput < QUIET_MS ||
    document.querySelector("dialog[open]") !== null ||
    [...drafts].some((field) => field.value && field.isConnected) ||
    holds.some((busy) => busy())
  );
}
