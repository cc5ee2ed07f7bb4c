/** The game's own settings in the host's panel. Each takes effect as soon as it is changed. */

import { html, setText } from "../../shared/dom.js";
import { sendAsHost } from "./host_commands.js";

/** @import { Audience } from "../../protocol.js" */
/** @import { Page } from "../page.js" */

/** @type {Record<Audience, [label: string, meaning: string]>} */
const MODES = {
  watch: ["Watch", "Watchers can look and react."],
  advise: ["Advise", "Watchers vote on cells, and players see a heat map."],
  play: ["Play", "The watchers’ top vote is played."],
};

/**
 * The audience's mode, with the length of a ballot.
 * @param {Page} page
 */
export function buildAudience(page) {
  const { game } = page;
  const radios = Object.keys(MODES).map((value) =>
    html("input", { id: `audience-${value}`, type: "radio", name: "audience", value }),
  );
  const labels = Object.values(MODES).map(([label], at) => html("label", {}, radios[at], label));
  const meaning = html("small");
  const seconds = html("input", { id: "vote-seconds", type: "number", min: 2, max: 120 });
  const secondsField = toggleField("Seconds for each vote", seconds);
  const show = () => {
    const { audience, teams, daily } = game.state.settings;
    for (const radio of radios) radio.checked = radio.value === audience;
    const paused = audience !== "watch" && (teams || daily);
    setText(meaning, paused ? "Races and daily rounds take no votes." : MODES[audience][1]);
    secondsField.hidden = audience !== "play";
  };
  game.track(() => game.state.settings, show);
  for (const radio of radios) {
    radio.addEventListener("change", async () => {
      await sendAsHost(page, { type: "configure", settings: { audience: radio.value } });
      show();
    });
  }
  bindText(page, seconds, "vote_seconds", Number);
  const legend = html("legend", {}, "The audience may");
  const modes = html("div", { class: "modes" }, ...labels);
  return [
    html("fieldset", { id: "audience", class: "field" }, legend, modes, meaning),
    secondsField,
  ];
}

/**
 * @param {Page} page
 * @param {"knocking" | "public"} setting
 * @param {string} label
 */
export function buildSwitch(page, setting, label) {
  const { game } = page;
  const input = html("input", { id: `set-${setting}`, type: "checkbox", role: "switch" });
  const show = () => {
    input.checked = game.state.settings[setting];
  };
  game.track(() => game.state.settings[setting], show);
  input.addEventListener("change", async () => {
    await sendAsHost(page, { type: "configure", settings: { [setting]: input.checked } });
    show();
  });
  return toggleField(label, input);
}

/** @param {Page} page */
export function buildTitle(page) {
  const input = html("input", {
    id: "set-title",
    maxlength: 40,
    dir: "auto",
    placeholder: "None",
    autocomplete: "off",
    enterkeyhint: "done",
  });
  bindText(page, input, "title", (text) => text.trim() || null);
  return html("div", { class: "field" }, html("label", { for: input.id }, "Title"), input);
}

/**
 * @param {Page} page
 * @param {HTMLInputElement} input
 * @param {"title" | "vote_seconds"} setting
 * @param {(text: string) => unknown} parse
 */
function bindText(page, input, setting, parse) {
  const { game } = page;
  const stored = () => String(game.state.settings[setting] ?? "");
  game.track(stored, () => {
    if (document.activeElement !== input) input.value = stored();
  });
  input.addEventListener("change", async () => {
    const typed = input.value;
    await sendAsHost(page, { type: "configure", settings: { [setting]: parse(typed) } });
    if (input.value === typed) input.value = stored();
  });
}

/**
 * @param {string} label
 * @param {HTMLInputElement} input
 */
function toggleField(label, input) {
  return html("div", { class: "field toggle" }, html("label", { for: input.id }, label), input);
}
