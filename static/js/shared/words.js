/**
 * Every sentence that a page shows. The English in the code is the key to its translation, so it
 * must be a literal, and a whole sentence. `docs/languages.md` has the rules.
 *
 * A `{placeholder}` takes a string, a number, a list of those, or a server's sentence.
 */

/** @typedef {{key?: string | null, args?: Record<string, any> | null, message?: string, text?: string, reason?: string | null}} Sentence */
/** @typedef {string | number | Sentence | (string | number | Sentence)[]} Value */
/** @typedef {Record<string, Value>} Values */
/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Translation */
/** @typedef {{code: string, dir: string, sentences: Record<string, Translation>}} Catalogue */

/** @type {Catalogue} */
export const ENGLISH = { code: "en", dir: "ltr", sentences: {} };

/** As in gettext's own files, this stands between a context and its sentence. */
const CONTEXT_END = "\u0004";

/** @type {(() => void)[]} */
const listeners = [];

// The page's head has asked for the catalogue. Nothing that shows words runs before it is here.
let current = prepare((await globalThis.earlyCatalogue) ?? ENGLISH);

/** @param {Catalogue} catalogue */
function prepare(catalogue) {
  // British English writes a list without a comma before "and".
  const listLocale = catalogue.code === "en" ? "en-GB" : catalogue.code;
  return {
    ...catalogue,
    plurals: new Intl.PluralRules(catalogue.code),
    // The board's digits are Latin in every language, so the numbers beside it are too.
    numbers: new Intl.NumberFormat(catalogue.code, { numberingSystem: "latn" }),
    lists: new Intl.ListFormat(listLocale),
  };
}

/** @param {Catalogue} catalogue */
export function useCatalogue(catalogue) {
  current = prepare(catalogue);
  for (const listener of listeners) listener();
}

/** @param {() => void} listener */
export function onLanguageChange(listener) {
  listeners.push(listener);
}

/** The code of the language in use, as `Intl` takes it. */
export function language() {
  return current.code;
}

/** "ltr" or "rtl" */
export function direction() {
  return current.dir;
}

/**
 * @param {string} sentence
 * @param {Values} [values]
 */
export function t(sentence, values) {
  return fill(translated(sentence) ?? sentence, values);
}

/**
 * A sentence that counts. `{n}` is the count.
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Values} [values]
 */
export function tn(one, many, n, values) {
  return fill(translated(one, n) ?? (Math.abs(n) === 1 ? one : many), { n, ...values });
}

/**
 * A short word that English uses in two senses: `tc("verb", "Flag")` and `tc("noun", "Flag")`.
 * @param {string} context
 * @param {string} sentence
 * @param {Values} [values]
 */
export function tc(context, sentence, values) {
  return fill(translated(context + CONTEXT_END + sentence) ?? sentence, values);
}

/**
 * A sentence with elements in it, as children to append. `{key}` may take an element, and
 * `<link>these words</link>` become the text of the element given as `link`.
 * @param {string} sentence
 * @param {Record<string, Value | Element>} values
 * @returns {(string | Element)[]}
 */
export function tx(sentence, values) {
  const parts = (translated(sentence) ?? sentence).split(/(\{\w+\}|<\w+>.*?<\/\w+>)/);
  const plain = /** @type {Values} */ (values);
  return parts.filter(Boolean).map((part) => {
    const [, placeholder, tag, words] = part.match(/^\{(\w+)\}$|^<(\w+)>(.*)<\/\2>$/) ?? [];
    const element = values[placeholder ?? tag];
    if (!(element instanceof Element)) return fill(part, plain);
    if (tag) element.textContent = fill(words, plain);
    return element;
  });
}

/**
 * A server's sentence, such as an error or a hint, in the reader's language.
 * @param {Sentence} thing
 * @param {Values} [own] what the page names better than the server, such as `setting`
 * @returns {string}
 */
export function worded({ key, args, message, text, reason }, own) {
  const sentence = key && (translated(key, args?.n) ?? (own && key));
  return sentence ? fill(sentence, { ...args, ...own }) : (message ?? text ?? reason ?? "");
}

/** @param {number} value */
export function number(value) {
  return current.numbers.format(value).replace("-", "−");
}

/**
 * Keeps a name, a cell such as "P16" or a size such as "16×30" whole amid right-to-left text.
 * @param {string} text
 */
export function isolated(text) {
  return current.dir === "rtl" ? `\u2068${text}\u2069` : text;
}

/** @param {string[]} items */
export function list(items) {
  return current.lists.format(items);
}

/**
 * @param {string} key
 * @param {number} [n]
 */
function translated(key, n = 1) {
  if (!Object.hasOwn(current.sentences, key)) return undefined;
  const found = current.sentences[key];
  return typeof found === "string" ? found : (found[current.plurals.select(n)] ?? found.other);
}

/**
 * @param {string} sentence
 * @param {Values} [values]
 */
function fill(sentence, values) {
  if (!values) return sentence;
  // A server's placeholder may carry Python's format, as in `{n:,}`.
  return sentence.replace(/\{(\w+)(?::[^{}]*)?\}/g, (whole, name) =>
    name in values ? shown(values[name]) : whole,
  );
}

/**
 * @param {Value} value
 * @returns {string}
 */
function shown(value) {
  if (typeof value === "number") return number(value);
  if (Array.isArray(value)) return list(value.map(shown));
  if (value && typeof value === "object") return worded(value);
  return isolated(value);
}
