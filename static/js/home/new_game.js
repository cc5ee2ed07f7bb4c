/** Starting a game from the home page: in one of the ways to play, or with one's own settings. */

import { SettingsForm } from "../settings/form.js";
import { byId, setText } from "../shared/dom.js";
import { capitalised, count } from "../shared/format.js";
import { startGame } from "../shared/start.js";
import { WAYS } from "../shared/ways.js";

/** @import { Choices } from "../settings/controls.js" */

export function offerNewGame() {
  const element = byId("settings", HTMLFormElement);
  const save = () => history.replaceState({ choices: form.choices }, "");
  const form = new SettingsForm(
    element,
    (settings) => {
      save();
      return startGame(settings);
    },
    { forNewGame: true },
  );
  for (const [name, round] of Object.entries(WAYS)) {
    byId(name).addEventListener("click", () => form.send(byId(name), round));
  }

  const summarise = () => {
    const { board, ...choices } = /** @type {Choices} */ (form.choices);
    const changes = describe(choices, board === "file");
    setText(byId("rule-summary"), changes.join(" · "));
    const chosen = board === "file" ? "your file" : `${board} board`;
    setText(
      byId("start-detail"),
      `${choices.teams === "0" || board === "file" ? "Together" : "Race"} · ${chosen}`,
    );
    return changes.length > 0;
  };
  const restore = () => {
    if (!history.state?.choices) return;
    form.choices = history.state.choices;
    if (summarise()) byId("more-settings", HTMLDetailsElement).open = true;
  };
  element.addEventListener("input", summarise);
  element.addEventListener("change", save);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  restore();
  byId("ways", HTMLFieldSetElement).disabled = false;
}

/**
 * The folded settings that differ from the usual ones, so that none is in force unseen.
 * @param {Choices} choices
 * @param {boolean} fromFile
 */
function describe(choices, fromFile) {
  const { title, audience, lives, stun, first_click } = choices;
  const race = !fromFile && choices.teams !== "0";
  const noGuess = !fromFile && choices.no_guess;
  const ownFirstDig = !fromFile && !race && !noGuess && first_click !== "opening";
  return [
    title && `“${title}”`,
    choices.public && "public",
    audience !== "watch" && "watchers vote",
    choices.knocking && "knocking",
    race && `${choices.teams} teams`,
    race && choices.show_boards && "boards shown",
    choices.unlimited
      ? "no limit on lives"
      : lives !== "1" && count(Number(lives), "life", "lives"),
    Number(stun) > 0 && `${stun} s stun`,
    noGuess && "no guessing",
    ownFirstDig && (first_click === "safe" ? "safe first dig" : "risky first dig"),
    !choices.hints && "no hints",
    choices.flagless && "flagless",
  ].flatMap((words) => (words ? capitalised(String(words)) : []));
}
