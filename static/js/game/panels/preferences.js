/** The dialog of this browser's preferences. A change takes effect at once. */

import { buildDialog } from "../../shared/dialog.js";
import { html } from "../../shared/dom.js";
import { preferences, setPreference } from "../../shared/preferences.js";

/** @import { Preferences } from "../../shared/preferences.js" */

/** Returns the way to open the dialog. */
export function mount() {
  const { dialog, body } = buildDialog("preferences", "Preferences");
  return () => {
    body.replaceChildren(
      choice("chording", "Chord with the mouse", [
        ["click", "By clicking a number, too"],
        ["both", "Only with both buttons, or the middle one"],
      ]),
      choice("holdMs", "Hold to flag", [
        [280, "Short: 0.28 s"],
        [430, "Normal: 0.43 s"],
        [700, "Long: 0.7 s"],
      ]),
      choice("nameTags", "Names on the board", [
        ["brief", "Briefly, and when pointed at"],
        ["always", "Always, where they hide no number"],
        ["never", "Never"],
      ]),
      choice("motion", "Motion", [
        ["system", "As this device is set"],
        ["reduced", "Reduced"],
      ]),
      html("small", {}, "This browser remembers them, for every game."),
    );
    dialog.showModal();
  };
}

/**
 * @template {keyof Preferences} Name
 * @param {Name} name
 * @param {string} label
 * @param {[value: Preferences[Name], label: string][]} choices
 */
function choice(name, label, choices) {
  const id = `prefer-${name}`;
  const options = choices.map(([value, text]) =>
    html("option", { value: String(value), selected: value === preferences[name] }, text),
  );
  const select = html("select", { id }, ...options);
  select.addEventListener("change", () => setPreference(name, choices[select.selectedIndex][0]));
  return html("div", { class: "field" }, html("label", { for: id }, label), select);
}
