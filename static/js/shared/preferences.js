/** How this player likes the board to behave. It is remembered in the browser. */

import { recall, remember } from "./storage.js";

/** Each preference's possible values, the default first. */
const CHOICES = /** @type {const} */ ({
  chording: ["click", "both"],
  holdMs: [430, 280, 700],
  nameTags: ["brief", "always", "never"],
  motion: ["system", "reduced"],
  heatMap: [true, false],
  hideKeys: [false, true],
  muted: [false, true],
});

/** @typedef {{-readonly [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number]}} Preferences */

/** @type {(() => void)[]} */
const listeners = [];

/** Read these freely, and change them with `setPreference`. */
export const preferences = load();

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {Preferences[Name]} value
 */
export function setPreference(name, value) {
  preferences[name] = value;
  remember("preferences", preferences);
  apply();
}

/**
 * @param {keyof Preferences} name
 * @param {string} text one of its values, as a form gives it
 */
export function choosePreference(name, text) {
  setPreference(name, CHOICES[name].find((value) => String(value) === text) ?? CHOICES[name][0]);
}

/** @param {() => void} listener */
export function onPreferenceChange(listener) {
  listeners.push(listener);
}

/** A stored value that is no longer a choice gives way to the default. */
function load() {
  // Earlier releases kept the mute by itself.
  const stored = { muted: recall("muted"), ...Object(recall("preferences")) };
  const entries = Object.entries(CHOICES).map(([name, values]) => [
    name,
    values.find((value) => value === stored[name]) ?? values[0],
  ]);
  return /** @type {Preferences} */ (Object.fromEntries(entries));
}

function apply() {
  document.documentElement.dataset.motion = preferences.motion;
  for (const listener of listeners) listener();
}

// Another tab has changed them, and this one must not write the old ones back.
addEventListener("storage", () => {
  Object.assign(preferences, load());
  apply();
});
apply();
