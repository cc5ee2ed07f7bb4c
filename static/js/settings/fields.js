/** The markup of the settings, which the home page and the host's dialog share. */

import { html, icon } from "../shared/dom.js";
import { capitalised, number, shape } from "../shared/format.js";
import { RULES } from "../shared/rules.js";

/** @import { Child } from "../shared/dom.js" */

export function boardFields() {
  const presets = Object.entries(RULES.presets).map(([name, preset]) =>
    choice(name, capitalised(name), shape(preset)),
  );
  return [
    html(
      "fieldset",
      { class: "choices" },
      html("legend", { class: "unseen" }, "Board"),
      ...presets,
      choice("custom", "Custom", `Up to ${RULES.max_side}×${RULES.max_side}`),
      choice("file", "From a file", "Text, CSV or MBF"),
    ),
    html(
      "div",
      { id: "custom-fields", class: "fields" },
      whole("rows", "Rows", 30, `1 to ${RULES.max_side}`),
      whole("cols", "Columns", 50, `1 to ${RULES.max_side}`),
      whole("mines", "Mines", 270, ""),
    ),
    html(
      "div",
      { id: "file-fields", class: "stack" },
      field("file", "Choose a board file", "", html("input", { type: "file" })),
      field(
        "layout",
        "Or paste one",
        "A row a line: * is a mine and . is safe.",
        html("textarea", {
          rows: 4,
          spellcheck: "false",
          wrap: "off",
          placeholder: "*....\n..*..\n....*",
        }),
      ),
    ),
  ];
}

/** @param {boolean} listable whether the game can still be made public */
export function ruleFields(listable) {
  const [[, small], [cells, large]] = [
    RULES.no_guess_limits[0],
    ...RULES.no_guess_limits.slice(-1),
  ];
  const firstClick = html(
    "select",
    {},
    html("option", { value: "opening" }, "Opens an area"),
    html("option", { value: "safe" }, "Is safe"),
    html("option", { value: "any" }, "May be a mine"),
  );
  return html(
    "div",
    { class: "rules" },
    whole("lives", "Team lives", 1, `1 to ${number(RULES.max_lives)}`),
    field("first_click", "The first dig", "", firstClick),
    toggle(
      "no_guess",
      "No guessing",
      `Logic alone clears it. Up to ${number(cells)} cells; ${small}% mines if small, ${large}% if large.`,
    ),
    toggle("hints", "Hints", "Players may ask for a safe cell, with its proof.", true),
    toggle("flagless", "Flagless", "No flags and no chords."),
    listable && toggle("public", "Public", "Listed here for anyone to watch."),
  );
}

/**
 * @param {string} value
 * @param {string} title
 * @param {string} detail
 */
function choice(value, title, detail) {
  return html(
    "label",
    { class: `choice choice-${value}` },
    html("input", { type: "radio", name: "board", value, checked: value === "beginner" }),
    html(
      "span",
      { class: "sketch" },
      value === "file" && icon("file"),
      value === "custom" && icon("fit"),
    ),
    html("span", { class: "who" }, html("b", {}, title), html("small", {}, detail)),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number} value
 * @param {string} limits
 */
function whole(name, label, value, limits) {
  return field(name, label, limits, html("input", { type: "number", inputmode: "numeric", value }));
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} help
 */
function toggle(name, label, help, checked = false) {
  const made = field(
    name,
    label,
    help,
    html("input", { type: "checkbox", role: "switch", checked }),
  );
  made.classList.add("toggle");
  return made;
}

/**
 * A control, with its label, its limits and a place for its error.
 * @param {string} name
 * @param {Child} label
 * @param {string} help
 * @param {HTMLElement} control
 */
function field(name, label, help, control) {
  const id = `set-${name}`;
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-help ${id}-error`);
  return html(
    "div",
    { class: "field" },
    html("label", { for: id }, label),
    control,
    html("small", { id: `${id}-help` }, help),
    html("small", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}
