/** The dialog in which a host chooses the overlay's parts, sees the result, and copies its link. */

import styles from "../../../css/overlay_builder.css" with { type: "css" };
import { gameLink } from "../../net/addresses.js";
import { MAX_TEAMS, readOptions, writeOptions } from "../../overlay/options.js";
import { copyText } from "../../shared/clipboard.js";
import { buildDialog } from "../../shared/dialog.js";
import { button, html, setText } from "../../shared/dom.js";
import { recall, remember } from "../../shared/storage.js";

document.adoptedStyleSheets.push(styles);

const SWITCHES = /** @type {const} */ ([
  ["gauges", "Clock, mines and lives"],
  ["rulers", "Row and column names"],
  ["points", "Points"],
  ["names", "Players’ names"],
  ["votes", "Votes"],
  ["qr", "QR code of the watch link"],
]);
// The preview is laid out at a stream's size and then shrunk, so that it looks as the stream will.
const SOURCE = { width: 1280, height: 720 };
const SUGGESTED = "?gauges&rulers&votes&theme=dark";

/**
 * Returns the way to open the dialog.
 * @param {import("../page.js").Page} page
 */
export function mount({ game }) {
  const { dialog, body } = buildDialog("overlay-builder", "Overlay for streaming");
  const stored = recall("overlay");
  // A choice of names is not carried to the next game, which may be a public one.
  const options = readOptions(typeof stored === "string" ? stored : SUGGESTED);
  const preview = html("div", { class: "preview" });
  const link = html("input", { id: "overlay-address", readonly: true });
  const news = html("small", { role: "status" });
  const controls = html("div", { class: "switches" });

  const update = () => {
    link.value = gameLink(game.id) + writeOptions(options);
    remember("overlay", writeOptions({ ...options, names: null, team: null }));
    // A new frame each time: one that navigates would add steps to the Back button.
    const frame = { src: link.value, title: "Preview of the overlay", tabindex: -1, ...SOURCE };
    preview.replaceChildren(html("iframe", frame));
    setText(news, "In OBS, add a Browser source with this link. It holds no key.");
  };

  /** @param {(typeof SWITCHES)[number]} choice */
  const toggle = ([name, label]) => {
    const checked = options[name] ?? !game.state.settings.public;
    const input = html("input", { type: "checkbox", role: "switch", checked });
    return field(name, label, input, () => {
      options[name] = input.checked;
    });
  };

  const themePicker = () => {
    const themes = { "": "As the browser", light: "Light", dark: "Dark" };
    const select = picker(Object.entries(themes), options.theme);
    return field("theme", "Theme", select, () => {
      options.theme = readOptions(`theme=${select.value}`).theme;
    });
  };

  const teamPicker = () => {
    const teams = Array.from({ length: game.state.settings.teams || MAX_TEAMS }, (_, at) => at + 1);
    const choices = teams.map((team) => [String(team), `Team ${team}`]);
    const select = picker([["", "First team"], ...choices], options.team);
    return field("team", "In a race", select, () => {
      options.team = Number(select.value) || null;
    });
  };

  const copy = async () => {
    const copied = await copyText(link.value);
    if (!copied) link.focus();
    setText(
      news,
      copied ? "Copied the overlay link." : "The link is selected: copy it from there.",
    );
  };

  new ResizeObserver(() => {
    preview.style.setProperty("--scale", String(preview.clientWidth / SOURCE.width));
  }).observe(preview);
  controls.addEventListener("change", update);
  link.addEventListener("focus", () => link.select());
  // The preview is a watcher like any other, and should leave with the dialog.
  dialog.addEventListener("close", () => preview.replaceChildren());
  const hiddenRace = html(
    "p",
    { class: "aside" },
    "This race hides its boards until it ends, from the overlay too.",
  );
  body.append(
    preview,
    controls,
    hiddenRace,
    html(
      "div",
      { class: "field" },
      html("label", { for: link.id }, "Link"),
      html("div", { class: "row" }, link, button({ class: "button primary" }, copy, "Copy")),
      news,
    ),
  );
  return () => {
    const { teams, show_boards } = game.state.settings;
    hiddenRace.hidden = !teams || show_boards;
    controls.replaceChildren(...SWITCHES.map(toggle), themePicker(), teamPicker());
    update();
    dialog.showModal();
  };
}

/**
 * @param {string[][]} choices each a value and its label
 * @param {string | number | null} chosen
 */
function picker(choices, chosen) {
  const options = choices.map(([value, label]) =>
    html("option", { value, selected: value === String(chosen ?? "") }, label),
  );
  return html("select", {}, ...options);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {HTMLElement} control
 * @param {() => void} onChange
 */
function field(name, label, control, onChange) {
  control.id = `overlay-with-${name}`;
  control.addEventListener("change", onChange);
  return html("div", { class: "field toggle" }, html("label", { for: control.id }, label), control);
}
