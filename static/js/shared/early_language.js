/**
 * Chooses the page's language and asks for its catalogue while the scripts still load; words.js
 * takes it over. The server writes this into each page's head, after the rules.
 */

{
  /** @type {{version: string, languages: string[], test_languages: string[]}} */
  const rules = JSON.parse(document.getElementById("rules")?.textContent ?? "");
  /** @param {string | null} tag */
  const match = (tag) => {
    const base = (/** @type {string} */ code) => code.split(/[-_]/)[0].toLowerCase();
    const offered = ["en", ...rules.languages];
    const exact = [...offered, ...rules.test_languages].find((code) => code === tag);
    return exact ?? offered.find((code) => tag && base(code) === base(tag));
  };
  let remembered = null;
  try {
    remembered = String(JSON.parse(localStorage.getItem("cosweep:language") ?? "null"));
  } catch {
    // Storage may be blocked.
  }
  const asked = new URLSearchParams(location.search).get("lang");
  const code = [asked, remembered, ...navigator.languages].map(match).find(Boolean) ?? "en";

  globalThis.fetchCatalogue = (wanted) =>
    fetch(`static/v/${rules.version}/languages/${wanted}.json`, {
      signal: AbortSignal.timeout(15_000),
    })
      .then((reply) => (reply.ok ? reply.json() : undefined))
      .catch(() => undefined);
  if (code !== "en") {
    globalThis.earlyCatalogue = fetchCatalogue(code);
    // base.css hides the page meanwhile, so that it does not flash in English.
    document.documentElement.classList.add("untranslated");
  }
}
