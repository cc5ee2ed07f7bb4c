/** Copying text without showing it. */

/**
 * Resolves to whether the browser allowed it.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // The clipboard's own interface is missing on plain HTTP, where the old command still works.
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { className: "unseen" });
    field.value = text;
    field.readOnly = true;
    (document.querySelector("dialog[open]") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
