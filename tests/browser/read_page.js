/** What a page shows, as lines of text that two pages can be compared by. */

// What depends on this tab's own past by design.
const PASSING = [
  // Passing notices, and what the reader has not seen yet.
  "[aria-live], .chat-event, #chat-empty, #unread, #chat-preview, #name-offer",
  // The result of the round before, which stays for whoever was still reading it.
  "body:not(.over) :is(#last-result, #last-round, .last-round)",
].join();
// Which tab of the side panel is in front is the reader's own choice, so all are read.
const PANE = "[role=tabpanel]";
const STATES = ["aria-label", "aria-pressed", "aria-busy", "title", "href", "data-status"];

export default function readPage() {
  for (const pane of document.querySelectorAll(`${PANE}[hidden]`)) {
    pane.hidden = false;
    queueMicrotask(() => pane.toggleAttribute("hidden", true));
  }
  const { role, connection } = document.body.dataset;
  return [document.title, `${role} ${connection}`, ...linesOf(document.body, "")];
}

function linesOf(element, place) {
  if (element.matches(PASSING) || getComputedStyle(element).display === "none") return [];
  const here = element.id ? `#${element.id}` : place;
  const facts = [
    ...STATES.map((name) => element.hasAttribute(name) && `${name}=${element.getAttribute(name)}`),
    element.matches("input, select") && `value=${element.value} checked=${element.checked}`,
    element.disabled && "disabled",
  ];
  const lines = [...element.childNodes].flatMap((child) => {
    if (child instanceof Element) return linesOf(child, here);
    return child instanceof Text && child.data.trim() ? [`${here} “${child.data.trim()}”`] : [];
  });
  return [...facts.filter(Boolean).map((fact) => `${here} ${fact}`), ...lines];
}
