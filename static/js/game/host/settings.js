/** Controls for the game's own settings. Each takes effect as soon as it is changed. */

import { redraw } from "../../shared/render.js";
import { t } from "../../shared/words.js";
import { sendAsHost } from "./commands.js";

/** @import { ShownSettings } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

/**
 * @param {Page} page
 * @param {string} selector a switch, a field, a list, or a group's radio buttons
 * @param {"public" | "audience" | "vote_seconds" | "title"} setting
 * @param {(text: string) => unknown} parse
 */
export function bindSetting(page, selector, setting, parse = (text) => text) {
  bindControl(
    page,
    selector,
    () => page.game.state.settings[setting] ?? "",
    ({ type, checked, value, labels }) => {
      const settings = { [setting]: type === "checkbox" ? checked : parse(value) };
      return sendAsHost(page, { type: "configure", settings }, labels?.[0]);
    },
  );
}

/**
 * A control shows the value in force, except while it holds one that is being typed or sent.
 * @param {Page} page
 * @param {string} selector
 * @param {() => string | number | boolean} inForce
 * @param {(control: HTMLInputElement) => Promise<unknown>} send
 */
export function bindControl(page, selector, inForce, send) {
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
    document.querySelectorAll(selector)
  );
  let [typing, sending] = [false, 0];
  for (const control of controls) {
    for (const type of ["input", "blur"]) {
      control.addEventListener(type, () => {
        typing = type === "input";
      });
    }
    control.addEventListener("change", async () => {
      typing = false;
      sending++;
      await send(control);
      sending--;
      redraw();
    });
  }
  page.render(() => {
    if (typing || sending) return;
    const value = inForce();
    for (const control of controls) {
      if (typeof value === "boolean") control.checked = value;
      else if (control.type === "radio") control.checked = control.value === value;
      else if (control.value !== String(value)) control.value = String(value);
    }
  });
}

/** @param {ShownSettings} settings */
export function audienceMeaning({ audience, teams, daily }) {
  if (audience === "watch") return t("Watchers can look and react.");
  if (teams || daily) return t("Races and daily rounds take no votes.");
  if (audience === "advise") return t("Watchers vote on cells, and players see a heat map.");
  return t("The watchers’ top vote is played.");
}
