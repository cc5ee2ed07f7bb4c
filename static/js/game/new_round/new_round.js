/** The dialog in which the host chooses the next round's settings. */

import { choicesOf, WAYS } from "../../settings/choices.js";
import { SettingsForm } from "../../settings/form.js";
import { byId, setText } from "../../shared/dom.js";
import { place } from "../../shared/markup.js";
import { RULES } from "../../shared/rules.js";
import { t } from "../../shared/words.js";
import { askToFinish, mayFinish } from "../race/finish.js";
import styles from "./new_round.css" with { type: "css" };
import markup from "./new_round.html" with { type: "text" };

document.adoptedStyleSheets.push(styles);

/**
 * Returns the way to open it, on the rules in force or on those of a way to play.
 * @param {import("../page.js").Page} page
 */
export function mount(page) {
  const { game } = page;
  place(markup);
  const dialog = byId("setup", HTMLDialogElement);
  const form = new SettingsForm(async (settings, keep_layout) => {
    const { deal } = game.state;
    const refusal = await game.connection.command({
      type: "new_round",
      deal,
      settings,
      keep_layout,
    });
    if (!refusal) {
      dialog.close();
      byId("board").focus();
    }
    return refusal;
  });
  byId("more-settings", HTMLDetailsElement).open = true;
  byId("finish-first").onclick = askToFinish;

  page.render(() => {
    const running = !game.over && game.state.started_at !== null;
    byId("abandons").hidden = !running;
    setText(
      byId("abandoned"),
      running
        ? t("This ends the round in progress for everyone, and its points will not count.")
        : "",
    );
    byId("finish-first").hidden = !mayFinish(game);
  });

  return (way = "") => {
    const { settings } = game.state;
    const choices = { ...choicesOf(settings, RULES.max_lives), ...WAYS[String(way)] };
    form.fill(choices, settings.fixed_mines?.layout ? settings : null);
    dialog.showModal();
  };
}
