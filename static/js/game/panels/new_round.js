/** The dialog in which the host chooses the next round's settings. */

import { SettingsForm } from "../../settings/form.js";
import { button, byId, html } from "../../shared/dom.js";
import { capitalised } from "../../shared/format.js";
import { RULES } from "../../shared/rules.js";
import { WAYS } from "../../shared/ways.js";

/** @import { Settings } from "../../protocol.js" */

/**
 * Returns the way to open it.
 * @param {import("../page.js").Page} page
 */
export function mount({ game }) {
  const dialog = byId("setup", HTMLDialogElement);
  const form = new SettingsForm(byId("settings", HTMLFormElement), async (settings, extra) => {
    const refusal = await game.connection.command({
      type: "new_round",
      deal: game.state.deal,
      settings,
      ...extra,
    });
    if (!refusal) {
      dialog.close();
      byId("board").focus();
    }
    return refusal;
  });
  const fields = html("div", { id: "round-fields", class: "stack" });
  byId("board-fields").before(fields);
  fields.append(byId("board-fields"), byId("rule-fields"));
  const markWay = offerWays(form);
  return () => {
    form.fill(game.state.settings);
    markWay();
    byId("abandons").hidden = game.over || game.state.started_at === null;
    dialog.showModal();
  };
}

/**
 * Buttons that fill in the rules of a way to play, and leave the board as it is chosen.
 * Returns a function that marks the way which the form amounts to.
 * @param {SettingsForm} form
 */
function offerWays(form) {
  const buttons = Object.entries({ together: {}, ...WAYS }).map(([name, settings]) => {
    const choose = () => {
      form.choices = choicesOf(settings);
      mark();
    };
    return button({ id: `way-${name}`, class: "button" }, choose, capitalised(name));
  });
  const mark = () => {
    const { teams, unlimited } = form.choices;
    const racing = teams !== "0" && form.choices.board !== "file";
    const way = racing ? "race" : unlimited ? "party" : "together";
    for (const each of buttons) each.ariaPressed = String(each.id === `way-${way}`);
  };
  byId("settings").addEventListener("input", mark);
  const attributes = { id: "round-ways", class: "row", role: "group", "aria-label": "Way to play" };
  byId("board-fields").before(html("div", attributes, ...buttons));
  return mark;
}

/** @param {Settings} settings */
function choicesOf({ lives = 1, stun = 0, teams = 0, no_guess = false }) {
  const unlimited = lives === RULES.max_lives;
  return {
    unlimited,
    lives: String(unlimited ? 1 : lives),
    stun: String(stun),
    teams: String(teams),
    no_guess,
  };
}
