/** The chat's field. Lines go out one at a time, and one that did not arrive comes back to it. */

import { byId, setText } from "../../shared/dom.js";
import { redraw } from "../../shared/render.js";
import { holdReloadWhile } from "../../shared/upgrade.js";
import { t, worded } from "../../shared/words.js";
import { fitAboveKeyboard } from "./on_screen_keyboard.js";

/** @import { Problem } from "../../protocol.js" */

// The server takes a line a second, and this leaves room for an uneven network.
const SPACING_MS = 1050;

/**
 * @param {import("../page.js").Page} page
 * @param {import("./log.js").ChatLog} log
 */
export function mountComposer(page, log) {
  const { game, connection, layout, shortcuts } = page;
  const field = byId("chat-text", HTMLInputElement);
  /** @type {Problem | null} */
  let problem = null;
  holdReloadWhile(() => field.value !== "");
  let onCaughtUp = () => {};
  game.onMessage("chat", ({ all }) => all && onCaughtUp());

  /** @param {string} text */
  const say = async (text) => {
    const before = log.lastId;
    problem = await connection.command({ type: "say", text });
    redraw();
    if (problem?.code === "unanswered") {
      // The line may have arrived all the same, which the next connection's lines will show.
      await new Promise((resume) => {
        onCaughtUp = () => resume(null);
      });
      if (log.lines.some(({ id, player }) => id > before && player === game.me)) problem = null;
    }
    if (problem) field.value = `${text} ${field.value}`.trim();
    else await new Promise((resume) => setTimeout(resume, SPACING_MS));
  };
  let sending = Promise.resolve();
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = field.value.trim();
    field.value = "";
    field.focus();
    if (text) sending = sending.then(() => say(text));
  });
  // The field keeps the focus, or a phone's keyboard would close and open again.
  for (const id of ["chat-send", "reactions"]) {
    byId(id).addEventListener("mousedown", (press) => press.preventDefault());
  }
  fitAboveKeyboard(field);
  field.addEventListener("input", () => {
    problem = null;
  });
  field.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && !isComposing) byId("board").focus();
  });
  shortcuts.set("t", () => {
    if (game.me === null) return;
    layout.openChat();
    field.focus();
  });

  page.render(() => {
    const racing = game.myTeam !== null && game.state.started_at !== null && !game.over;
    field.placeholder = racing ? t("Say something to your team") : t("Say something");
    setText(byId("chat-problem"), problem ? worded(problem) : "");
  });
}
