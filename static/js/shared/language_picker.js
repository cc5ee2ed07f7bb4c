/** The picker in each page's header. A change redraws the page in place, so nothing is lost. */

import { html, icon } from "./dom.js";
import { RULES } from "./rules.js";
import { remember } from "./storage.js";
import { ENGLISH, language, onLanguageChange, t, useCatalogue } from "./words.js";

export function mountLanguagePicker() {
  const codes = [...new Set(["en", ...RULES.languages, language()])];
  const options = codes.map((code) => html("option", { value: code, lang: code }, ownName(code)));
  const select = html("select", { id: "language", translate: "no" }, ...options);
  const picker = html("span", { class: "tool language" }, icon("globe"), select);
  const beside = document.querySelector('slot[name="language"], #theme');
  if (beside) beside.before(picker);
  else document.querySelector("header.bar")?.append(picker);

  const show = () => {
    select.value = language();
    select.title = t("Language");
  };
  select.addEventListener("change", async () => {
    const code = select.value;
    const catalogue = code === "en" ? ENGLISH : await fetchCatalogue(code);
    if (select.value !== code) return; // another was chosen meanwhile
    if (!catalogue) return show();
    remember("language", code);
    // A language in the address would come back with the next reload.
    const address = new URL(location.href);
    address.searchParams.delete("lang");
    if (address.search !== location.search) history.replaceState(history.state, "", address);
    useCatalogue(catalogue);
  });
  onLanguageChange(show);
  show();
}

/** @param {string} code */
function ownName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return name[0].toLocaleUpperCase(code) + name.slice(1);
}
