/** Light or dark: the system's choice, until the reader makes another. */

import { preferences } from "./preferences.js";
import { recall, remember } from "./storage.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const root = document.documentElement;
/** @type {(() => void)[]} */
const listeners = [];
let choice = recall("theme");

/** The theme that the page wears, so that a canvas never changes before the rest of it. */
export function isDark() {
  return root.dataset.theme === "dark";
}

export function mayAnimate() {
  return !lessMotion.matches && preferences.motion !== "reduced";
}

/**
 * Use a theme on this page only, whatever the reader has chosen.
 * @param {"light" | "dark"} theme
 */
export function forceTheme(theme) {
  choice = theme;
  apply();
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  listeners.push(listener);
}

function wantsDark() {
  return choice === "dark" || (choice !== "light" && systemIsDark.matches);
}

function apply() {
  const dark = wantsDark();
  root.dataset.theme = dark ? "dark" : "light";
  document.getElementById("theme")?.setAttribute("aria-pressed", String(dark));
  for (const listener of listeners) listener();
}

systemIsDark.addEventListener("change", apply);
document.getElementById("theme")?.addEventListener("click", () => {
  // A choice that agrees with the system is dropped, so that the page follows the system again.
  const dark = !wantsDark();
  choice = dark === systemIsDark.matches ? null : dark ? "dark" : "light";
  remember("theme", choice);
  apply();
});
apply();
