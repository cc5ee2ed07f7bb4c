/** Play with friends: starting a game with the settings in the form. */

import { USUAL } from "../settings/choices.js";
import { SettingsForm } from "../settings/form.js";
import { byId, setText } from "../shared/dom.js";
import { onRender } from "../shared/render.js";
import { startGame, startNews } from "../shared/start.js";

export function mountNewGame() {
  // The choices are kept with this page in the history, for Back and for a reload.
  const save = () => history.replaceState({ choices: form.saved }, "");
  const form = new SettingsForm(
    (settings) => {
      save();
      return startGame(settings);
    },
    { forNewGame: true },
  );
  if (history.state?.choices) form.fill({ ...USUAL, ...history.state.choices });
  byId("settings").addEventListener("change", save);
  onRender(() => setText(byId("start-news"), startNews({ daily: false })));
}
