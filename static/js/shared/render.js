/**
 * The one way that a page is drawn. Whatever may have changed the state asks for a pass, and a pass
 * runs every panel's render, so no panel has to know what it depends on.
 */

import "./markup.js";
import { mountLanguagePicker } from "./language_picker.js";
import { onPreferenceChange } from "./preferences.js";
import { onThemeChange } from "./theme.js";
import { watchForUpgrades } from "./upgrade.js";
import { onLanguageChange } from "./words.js";

/** After any of these, a handler may have changed the state. */
const EVENTS = `click input change submit keydown pointerup close toggle focusin focusout
  resize hashchange popstate storage visibilitychange online offline`.split(/\s+/);

/** @type {(() => void)[]} */
const renders = [];
/** @type {(() => void) | null} */
let cancelPass = null;
let wakeAt = Number.POSITIVE_INFINITY;
let wakeTimer = 0;

/** @param {() => void} render reads the state and sets what differs; it may run at any time */
export function onRender(render) {
  renders.push(render);
  redraw();
}

/** Ask for a pass. Input and messages do so already; call it after an `await` or a timer. */
export function redraw() {
  if (cancelPass) return;
  // A hidden tab gets no frames, yet its title and its relayed votes must keep up.
  if (document.hidden) {
    const timer = setTimeout(drawNow);
    cancelPass = () => clearTimeout(timer);
  } else {
    const frame = requestAnimationFrame(drawNow);
    cancelPass = () => cancelAnimationFrame(frame);
  }
}

/**
 * For a render that shows time: what it drew holds for this long. Each pass forgets earlier calls.
 * @param {number} milliseconds
 */
export function redrawIn(milliseconds) {
  const at = performance.now() + milliseconds;
  if (at >= wakeAt) return;
  wakeAt = at;
  clearTimeout(wakeTimer);
  wakeTimer = setTimeout(redraw, Math.ceil(milliseconds));
}

/**
 * Whole seconds until a wait is over. The page is drawn again when that number changes.
 * @param {number} milliseconds
 */
export function secondsToGo(milliseconds) {
  if (milliseconds > 0) redrawIn(milliseconds % 1000 || 1000);
  return Math.ceil(milliseconds / 1000);
}

/** A pass at once, for a handler that must focus or measure what its change brings up. */
export function drawNow() {
  cancelPass?.();
  cancelPass = null;
  clearTimeout(wakeTimer);
  wakeAt = Number.POSITIVE_INFINITY;
  for (const render of renders) {
    try {
      render();
    } catch (error) {
      reportError(error); // and the other panels are still drawn
    }
  }
}

/** @type {WeakMap<Element, unknown>} */
const keys = new WeakMap();

/**
 * Make an element's children match a list. A row lasts as long as its key, so it keeps the focus.
 * @template Item
 * @template {Element} Row
 * @param {Element} parent which holds nothing else
 * @param {readonly Item[]} items
 * @param {(item: Item, index: number) => unknown} keyOf
 * @param {(item: Item) => Row} create
 * @param {(row: Row, item: Item, index: number) => void} [update] runs on new rows too
 */
export function keyed(parent, items, keyOf, create, update) {
  const old = new Map([...parent.children].map((row) => [keys.get(row), /** @type {Row} */ (row)]));
  const rows = items.map((item, index) => {
    const key = keyOf(item, index);
    const row = old.get(key) ?? create(item);
    old.delete(key);
    keys.set(row, key);
    update?.(row, item, index);
    return row;
  });
  const kept = new Set(/** @type {Element[]} */ (rows));
  for (const row of [...parent.children]) if (!kept.has(row)) row.remove();
  const focused = document.activeElement;
  let next = parent.firstElementChild;
  for (const row of rows) {
    if (row === next) next = row.nextElementSibling;
    else parent.insertBefore(row, next);
  }
  // Moving a row takes the focus out of it.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

for (const name of EVENTS) addEventListener(name, redraw, { capture: true, passive: true });
// A frame that was asked for just before the tab was hidden would never come.
document.addEventListener("visibilitychange", drawNow);
for (const subscribe of [onPreferenceChange, onThemeChange, onLanguageChange]) subscribe(redraw);

// Every page draws through this module, so it also starts what every page has.
mountLanguagePicker();
watchForUpgrades();
