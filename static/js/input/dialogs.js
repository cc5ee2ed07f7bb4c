/** The ways to close any dialog, whenever it was placed: its own button, and a press beside it. */

export function closeDialogsOnPress() {
  addEventListener("click", ({ target }) => {
    if (target instanceof Element) target.closest("[data-close]")?.closest("dialog")?.close();
  });
  addEventListener("mousedown", ({ target, clientX: x, clientY: y }) => {
    if (!(target instanceof HTMLDialogElement)) return;
    // A press on the backdrop goes to the dialog itself, but so does one on its scrollbar.
    const { left, top, right, bottom } = target.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) target.close();
  });
}
