import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { ENGLISH, t, tc, tn, useCatalogue, worded } from "../../static/js/shared/words.js";

const POLISH = {
  code: "pl",
  dir: "ltr",
  sentences: {
    "{n} mine": { one: "{n} mina", few: "{n} miny", many: "{n} min", other: "{n} miny" },
    "{names} won.": "Wygrywają {names}.",
    "verb\u0004Flag": "Oznacz",
  },
};

afterEach(() => useCatalogue(ENGLISH));

test("English counts one thing in the singular, and all else in the plural", () => {
  const counted = [0, 1, -1, 1200].map((n) => tn("{n} point", "{n} points", n));
  assert.deepEqual(counted, ["0 points", "1 point", "−1 point", "1,200 points"]);
});

test("a language picks its own plural form, list and context", () => {
  useCatalogue(POLISH);
  const counted = [1, 3, 5, 22].map((n) => tn("{n} mine", "{n} mines", n));
  assert.deepEqual(counted, ["1 mina", "3 miny", "5 min", "22 miny"]);
  assert.equal(t("{names} won.", { names: ["Ada", "Bo", "Cy"] }), "Wygrywają Ada, Bo i Cy.");
  assert.deepEqual([tc("verb", "Flag"), tc("noun", "Flag")], ["Oznacz", "Flag"]);
});

test("a missing sentence falls back to English, from the server too", () => {
  useCatalogue(POLISH);
  assert.equal(t("constructor"), "constructor");
  assert.equal(worded({ key: "No {x}.", args: { x: 1 }, message: "No 1." }), "No 1.");
  assert.equal(worded({ key: "{n} mine", args: { n: 2 }, message: "2 mines" }), "2 miny");
});

test("a name that looks like a placeholder stays as it is", () => {
  assert.equal(t("{a} and {b}", { a: "{b}", b: "$&" }), "{b} and $&");
});

test("amid right-to-left text, a cell's name is kept whole", () => {
  useCatalogue({ code: "ar", dir: "rtl", sentences: { "Dig {cell}": "احفر {cell}" } });
  assert.equal(t("Dig {cell}", { cell: "P16" }), "احفر \u2068P16\u2069");
});
