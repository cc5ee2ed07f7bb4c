/** The mute, and the dialog of this browser's preferences. A change takes effect at once. */

import { byId } from "../shared/dom.js";
import { place } from "../shared/markup.js";
import { choosePreference, preferences, setPreference } from "../shared/preferences.js";
import { onRender } from "../shared/render.js";
import buttons from "./extras.html" with { type: "text" };
import dialog from "./preferences.html" with { type: "text" };
import { allowSound } from "./sound.js";

const OFFERED = /** @type {const} */ (["chording", "holdMs", "nameTags", "motion"]);

/**
 * Fills the page's slot `extras`, and gives the page its sound.
 * @param {import("./play.js").Play} play
 */
export function mountExtras({ shortcuts }) {
  place(buttons, "extras");
  place(dialog);
  allowSound();
  const toggleMute = () => setPreference("muted", !preferences.muted);
  byId("mute").onclick = toggleMute;
  shortcuts.set("m", toggleMute);
  byId("open-preferences").onclick = () => byId("preferences", HTMLDialogElement).showModal();
  onRender(() => {
    byId("mute").ariaPressed = String(preferences.muted);
  });
  for (const name of OFFERED) {
    const select = byId(`prefer-${name}`, HTMLSelectElement);
    select.oninput = () => choosePreference(name, select.value);
    onRender(() => {
      if (select.value !== String(preferences[name])) select.value = String(preferences[name]);
    });
  }
}
