/** The markup of the settings, which the home page and the host's dialog share. */

import { html, icon } from "../shared/dom.js";
import { capitalised, number, shape } from "../shared/format.js";
import { RULES } from "../shared/rules.js";

export function boardFields() {
  const presets = Object.entries(RULES.presets).map(([name, preset]) =>
    choice(name, capitalised(name), shape(preset)),
  );
  const side = RULES.max_side;
  return [
    html(
      "fieldset",
      { class: "choices" },
      html("legend", { class: "unseen" }, "Board"),
      ...presets,
      choice("custom", "Custom", `Up to ${side}×${side}`),
      choice("file", "From a file", "Text, CSV or MBF"),
    ),
    html(
      "div",
      { id: "custom-fields", class: "fields" },
      whole("rows", "Rows", 30, `1 to ${side}`),
      whole("cols", "Columns", 50, `1 to ${side}`),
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

/** The settings of a round. */
export function ruleFields() {
  const [[, small], ...larger] = RULES.no_guess_limits;
  const [cells, large] = larger[larger.length - 1];
  const teams = Array.from({ length: RULES.max_teams - 1 }, (_, at) => [at + 2, `${at + 2} teams`]);
  return [
    group(
      "Hitting a mine",
      whole("lives", "Team lives", 1, `1 to ${number(RULES.max_lives)}`),
      whole("stun", "Stun, in seconds", 0, `A mine stops its digger. 0 to ${RULES.max_stun}`),
      toggle("unlimited", "No limit on lives", "The round cannot be lost."),
    ),
    group(
      "Digging",
      select("first_click", "The first dig", "", {
        opening: "Opens an area",
        safe: "Is safe",
        any: "May be a mine",
      }),
      toggle(
        "no_guess",
        "No guessing",
        `Logic alone clears it. Up to ${number(cells)} cells; ${small}% mines if small, ${large}% if large.`,
      ),
      toggle("hints", "Hints", "Players may ask for a safe cell, with its proof.", true),
      toggle("flagless", "Flagless", "No flags and no chords."),
    ),
    group(
      "Racing",
      select("teams", "Teams", "Each team digs its own copy of one board.", {
        0: "No race",
        ...Object.fromEntries(teams),
      }),
      toggle(
        "show_boards",
        "Show watchers the boards",
        "Careful: a racer could open the watch link, and peek at a rival’s board.",
      ),
    ),
  ];
}

/** The settings of a whole game, which New round leaves alone. */
export function gameFields() {
  const [soonest, latest] = RULES.vote_seconds;
  return group(
    "Name and audience",
    field(
      "title",
      "Title",
      "Shown in lists and link previews.",
      html("input", { maxlength: RULES.max_title, placeholder: "Friday night" }),
    ),
    toggle("public", "Public", "Listed here for anyone to watch."),
    select("audience", "Watchers may", "Votes count in all rounds but races and daily boards.", {
      watch: "Only watch",
      advise: "Vote, as advice",
      play: "Vote, and the top vote is played",
    }),
    whole("vote_seconds", "Seconds to vote", 10, `${soonest} to ${latest}`),
    toggle("knocking", "Knocking", "Watchers may ask you for a seat."),
  );
}

/**
 * @param {string} title
 * @param {HTMLElement[]} fields
 */
function group(title, ...fields) {
  return html("fieldset", { class: "rules" }, html("legend", {}, title), ...fields);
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
 * @param {Record<string, string>} options their words by their values
 */
function select(name, label, help, options) {
  const made = Object.entries(options).map(([value, words]) => html("option", { value }, words));
  return field(name, label, help, html("select", {}, ...made));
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
 * @param {string} label
 * @param {string} help
 * @param {HTMLElement} control
 */
function field(name, label, help, control) {
  const id = `set-${name}`;
  control.id = id;
  control.setAttribute("aria-describedby", `${id}-help ${id}-error`);
  return html(
    "div",
    { id: `${id}-field`, class: "field" },
    html("label", { for: id }, label),
    control,
    html("small", { id: `${id}-help` }, help),
    html("small", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}
