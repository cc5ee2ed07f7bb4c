/** The buttons that choose what a click or a tap does: Dig, Flag, and Ping for one cell. */

import { byId } from "../shared/dom.js";
import { place } from "../shared/markup.js";
import { preferences } from "../shared/preferences.js";
import { onRender } from "../shared/render.js";
import { t } from "../shared/words.js";
import styles from "./tools.css" with { type: "css" };
import markup from "./tools.html" with { type: "text" };

/** @import { Play } from "./play.js" */

/**
 * Fills the page's slot `tools`.
 * @param {Play} play
 */
export function mountTools(play) {
  document.adoptedStyleSheets.push(styles);
  place(markup, "tools");
  const [dig, flag] = [byId("tool-dig", HTMLInputElement), byId("tool-flag", HTMLInputElement)];
  dig.onchange = flag.onchange = () => {
    play.flagging = flag.checked;
  };
  byId("ping").onclick = () => {
    play.pinging = !play.pinging;
  };
  play.stage.element.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") play.pinging = false;
  });
  play.note.offer("inspection", () => (play.pinging ? t("Choose a cell to point it out.") : ""));
  onRender(() => {
    const { table } = play;
    (play.flagging && !table.flagless ? flag : dig).checked = true;
    flag.disabled = Boolean(table.flagless);
    byId("ping").hidden = !table.signal || (Boolean(table.alone) && !play.pinging);
    byId("ping").ariaPressed = String(play.pinging);
  });
}

/**
 * How to play with this device, this tool and these preferences: a tip for the note line.
 * @param {Play} play
 */
export function howToPlay({ table, tool }) {
  if (table.flagless) return t("No flags in this round: keep the mines in your head.");
  if (matchMedia("(pointer: coarse)").matches) {
    if (tool !== "flag") return t("Tap to dig, hold to flag. Tap a number to dig around it.");
    return t("Flag mode: tap a cell to flag it. A tap on a number still digs around it.");
  }
  if (preferences.chording === "both") {
    if (tool === "flag") return t("Flag mode: click a cell to flag it.");
    return t("Click to dig, right-click to flag. Both buttons on a number dig around it.");
  }
  if (tool !== "flag")
    return t("Click to dig, right-click to flag. Click a number to dig around it.");
  return t("Flag mode: click a cell to flag it. A click on a number still digs around it.");
}
