/**
 * Switches the page to a test language, as the picker would, and lists what is wrong with its words:
 * those that are cut off, and in the right-to-left language, any English that is left.
 */
export default async function wordFaults(code) {
  const { useCatalogue, ENGLISH } = await $modules.exports["js/shared/words.js"];
  const { drawNow } = await $modules.exports["js/shared/render.js"];
  globalThis.catalogues ??= {};
  catalogues[code] ??= await fetchCatalogue(code);
  useCatalogue(catalogues[code]);
  drawNow();
  await new Promise(requestAnimationFrame);

  const faults = new Set();
  const name = (element) => `#${element.closest("[id]")?.id} ${element.localName}`;
  const top = document.querySelector("dialog:modal") ?? document.body;
  // A notice or an announcement passes in the language in which it came.
  const exempt = '[translate="no"], [data-kind="flash"], .unseen[aria-live], .unseen [aria-live]';
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const checkEnglish = (text, where) => {
    // Dates and lists come from Intl, and only for Arabic are they not in Latin letters.
    const english = /[a-z]{2}/.test(text.replaceAll(/Cosweep|https?:\S+/g, ""));
    if (english && code === "ar-XB") faults.add(`English in ${where}: ${text.trim()}`);
  };

  checkEnglish(document.title, "the title");
  for (const element of top.querySelectorAll("*")) {
    if (element.closest(exempt) || !shown(element.closest("select") ?? element)) continue;
    for (const attribute of ["aria-label", "title", "placeholder", "alt"]) {
      checkEnglish(element.getAttribute(attribute) ?? "", `${attribute} of ${name(element)}`);
    }
    for (const node of element.childNodes) {
      if (!(node instanceof Text) || !node.data.trim() || element.matches("textarea")) continue;
      checkEnglish(node.data, name(element));
      if (isCutOff(node)) faults.add(`${name(element)} is cut off`);
    }
  }
  for (const part of [document.documentElement, top, ...top.querySelectorAll(".pane, .cover")]) {
    if (part.scrollWidth > part.clientWidth + 1) faults.add(`${name(part)} scrolls sideways`);
  }
  useCatalogue(ENGLISH);
  drawNow();
  return [...faults];

  function isCutOff(node) {
    const range = new Range();
    range.selectNode(node);
    const text = range.getBoundingClientRect();
    let cut = false;
    for (let box = node.parentElement; box && text.width; box = box.parentElement) {
      const { overflowX, overflowY, textOverflow, clipPath } = getComputedStyle(box);
      // Hidden from the eye, shortened with "…" or scrolled on purpose.
      if (clipPath !== "none" || textOverflow === "ellipsis") return false;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const solid = box.matches("button, .button, .chip, .modes, .card, dialog");
      if (solid || overflowX === "hidden") cut ||= text.left < left - 1 || text.right > right + 1;
      if (overflowY === "auto" || overflowX === "auto") return cut;
      if (overflowY === "hidden") cut ||= text.top < top - 3 || text.bottom > bottom + 3;
    }
    return cut || text.left < -1 || text.right > innerWidth + 1;
  }
}
