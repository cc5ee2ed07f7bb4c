/**
 * What is wrong with the page's layout, as sentences: parts that overlap, leave the window or cut
 * off their words, and on a touch screen targets under 44 px.
 */
export default function layoutFaults() {
  const CONTROLS = "button, a, input, select, summary";
  const PARTS = ".heading, #connection, .gauge, #race > li, #board, #note, #outcome, #chat";
  const WHOLE = ".gauge, #note, #outcome-title, .button";
  const name = (element) => element.id || element.className || element.outerHTML.slice(0, 60);
  const top = document.querySelector("dialog[open], #side.open") ?? document.body;
  const shown = (selector) =>
    [...top.querySelectorAll(selector)].filter(
      (element) =>
        element.checkVisibility({ visibilityProperty: true }) &&
        getComputedStyle(element).clipPath === "none",
    );
  const scroller = (element) => element.parentElement.closest(".pane, .cover, #chat, dialog");
  const faults = [];

  const parts = shown(`${CONTROLS}, ${PARTS}`).filter((element) => !scroller(element));
  for (const [at, part] of parts.entries()) {
    const a = part.getBoundingClientRect();
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) {
      faults.push(`${name(part)} leaves the window`);
    }
    for (const other of parts.slice(at + 1)) {
      const b = other.getBoundingClientRect();
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      if (wide > 1 && high > 1 && !part.contains(other)) {
        faults.push(`${name(part)} overlaps ${name(other)}`);
      }
    }
  }
  for (const part of shown(WHOLE)) {
    const cut = part.id === "note" && part.scrollHeight > part.clientHeight + 1;
    if (cut || part.scrollWidth > part.clientWidth + 1) faults.push(`${name(part)} is cut off`);
  }
  for (const part of [document.documentElement, ...shown(".pane, .cover, .sheet")]) {
    if (part.scrollWidth > part.clientWidth + 1) faults.push(`${name(part)} scrolls sideways`);
  }
  if (matchMedia("(pointer: coarse)").matches) {
    for (const control of shown(CONTROLS)) {
      const { width, height } = control.getBoundingClientRect();
      if (Math.min(width, height) < 43.5) faults.push(`${name(control)} is ${width}×${height}`);
    }
  }
  return [...new Set(faults)];
}
