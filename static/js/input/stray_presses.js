/**
 * A button often goes away when it is pressed. The second half of a double click or a double tap
 * must then not reach what lay under it, least of all the board. Nor does it give a command twice.
 */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;
const CONTROL = "button, a, input, label, dialog, #scrim";
// Switches, and the small tools such as zoom, are pressed again on purpose.
const COMMAND = "button.button:not([aria-pressed], [aria-expanded])";
const RISKY = `.stage, .dock, ${COMMAND}`;

export function ignoreStrayPresses() {
  /** @type {{control: Element, press: MouseEvent} | null} the last press, if it was on a control */
  let first = null;
  let strayTap = false;
  const options = { capture: true, passive: false };

  addEventListener(
    "pointerdown",
    (press) => {
      strayTap = false;
      if (press.pointerType === "mouse") return;
      strayTap = first !== null && follows(press, first.press) && strays(press) && isRisky(press);
      if (strayTap) swallow(press);
      else note(press);
    },
    options,
  );
  for (const type of ["mousedown", "mouseup", "click"]) {
    addEventListener(
      type,
      (event) => {
        if (!(event instanceof MouseEvent) || event.detail === 0) return;
        // For a mouse, the browser counts the clicks at the speed that its user has set.
        if (strayTap || (event.detail > 1 && strays(event))) swallow(event);
        else if (type === "mousedown") note(event);
      },
      options,
    );
  }

  /** @param {MouseEvent} press */
  function note(press) {
    const control = controlOf(press);
    first = control && { control, press };
  }

  /** @param {MouseEvent} event */
  function strays(event) {
    return first !== null && (controlOf(event) !== first.control || first.control.matches(COMMAND));
  }
}

/** @param {Event} event */
function controlOf({ target }) {
  return target instanceof Element ? target.closest(CONTROL) : null;
}

/** @param {Event} event */
function isRisky({ target }) {
  return target instanceof Element && target.closest(RISKY) !== null;
}

/**
 * @param {MouseEvent} second
 * @param {MouseEvent} first
 */
function follows(second, first) {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < DOUBLE_TAP_PX;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
