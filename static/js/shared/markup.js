/**
 * Puts a panel's markup into the page, and keeps the words of all markup in the reader's language.
 * `scripts/catalogues/markup.py` finds the same sentences, by the same rules, for translators.
 */

import { direction, language, onLanguageChange, t, tx } from "./words.js";

const WORDED_ATTRIBUTES = ["aria-label", "title", "placeholder", "alt"];
/** These may stand inside a sentence. Any other element ends it. */
const INLINE = new Set(["a", "b", "code", "em", "kbd", "strong"]);
const LETTER = /\p{L}/u;

/** @type {WeakMap<Element, (() => void)[]>} what words each element again, from its English */
const rewordings = new WeakMap();

/**
 * @param {string} markup ours, and never a user's text
 * @param {string} [slot] the name of the `<slot>` to replace; without one, it ends the body
 */
export function place(markup, slot) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  const content = document.importNode(template.content, true);
  for (const element of content.children) translate(element);
  if (!slot) return document.body.append(content);
  const placeholder = document.querySelector(`slot[name="${slot}"]`);
  if (!placeholder) throw new Error(`The page lacks the slot "${slot}".`);
  placeholder.replaceWith(content);
}

/**
 * A new copy of the element in a `<template>`.
 * @param {string} id
 */
export function copy(id) {
  const { content } = /** @type {HTMLTemplateElement} */ (document.getElementById(id));
  const element = /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
  translate(element);
  return element;
}

/** @param {Element} element */
function translate(element) {
  if (element.matches('script, style, noscript, [translate="no"]')) return;
  const jobs = WORDED_ATTRIBUTES.flatMap((name) => {
    const english = element.getAttribute(name) ?? "";
    return LETTER.test(english) ? [() => element.setAttribute(name, t(english))] : [];
  });
  for (const run of runs(element)) {
    const worded = run.some((node) => node instanceof Text && LETTER.test(node.data));
    if (worded) jobs.push(rewording(run));
    else for (const node of run) if (node instanceof Element) translate(node);
  }
  rewordings.set(element, jobs);
  if (language() !== "en") for (const job of jobs) job();
}

/**
 * An element's children, with text and inline elements that stand together in one group.
 * @param {Element} element
 */
function runs(element) {
  /** @type {ChildNode[][]} */
  const groups = [[]];
  for (const node of element.childNodes) {
    if (node instanceof Text || (node instanceof Element && INLINE.has(node.localName))) {
      groups[groups.length - 1].push(node);
    } else groups.push([node], []);
  }
  return groups;
}

/**
 * `Press <kbd>F</kbd> or <kbd>G</kbd>` is the sentence "Press <kbd>F</kbd> or <kbd2>G</kbd2>".
 * An element that is empty or not to be translated stands in it as `{kbd}`.
 * @param {ChildNode[]} nodes
 */
function rewording(nodes) {
  /** @type {Record<string, Element>} */
  const elements = {};
  const pieces = nodes.map((node) => {
    if (!(node instanceof HTMLElement)) return node.textContent;
    let name = node.localName;
    for (let count = 2; name in elements; count++) name = node.localName + count;
    elements[name] = node;
    const words = node.getAttribute("translate") === "no" ? "" : node.textContent;
    return words ? `<${name}>${words}</${name}>` : `{${name}}`;
  });
  const english = pieces.join("").replace(/[ \t\r\n]+/g, " ");
  const [before, after] = [english.startsWith(" "), english.endsWith(" ")];
  let shown = nodes;
  return () => {
    const mark = new Text();
    shown[0].before(mark);
    for (const node of shown) node.remove();
    const parts = [before ? " " : "", ...tx(english.trim(), elements), after ? " " : ""];
    shown = parts.map((part) => (typeof part === "string" ? new Text(part) : part));
    mark.replaceWith(...shown);
  };
}

function markLanguage() {
  Object.assign(document.documentElement, { lang: language(), dir: direction() });
}

translate(document.documentElement);
markLanguage();
document.documentElement.classList.remove("untranslated");
onLanguageChange(() => {
  markLanguage();
  for (const element of document.querySelectorAll("*")) {
    for (const job of rewordings.get(element) ?? []) job();
  }
});
