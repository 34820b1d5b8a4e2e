/** Writing to the system's clipboard or, where a browser will not let us, showing what to copy. */

import { make } from "./dom.js";

/** @param {string | Promise<string>} text which may still be on its way from the server
 * @returns {Promise<boolean>} whether it is on the clipboard */
export async function copyText(text) {
  const [ready, isWritten] = await Promise.all([text, written(text)]);
  if (isWritten || copiedOverPlainHttp(ready)) return true;
  showToCopy(ready);
  return false;
}

/** Safari takes the request only during the gesture, so it is handed the promise itself.
 * @param {string | Promise<string>} text */
async function written(text) {
  if (!navigator.clipboard || !window.ClipboardItem) return false;
  const content = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  const writing = navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  const outcomes = await Promise.allSettled([content, writing]);
  return outcomes.every(({ status }) => status === "fulfilled");
}

/** A classroom's server has no HTTPS, and so its pages have no navigator.clipboard.
 * @param {string} text */
function copiedOverPlainHttp(text) {
  let isFilled = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
    isFilled = true;
  };
  addEventListener("copy", fill, true);
  const isAllowed = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return isAllowed && isFilled;
}

/** @param {string} value */
function showToCopy(value) {
  const box = make("textarea", { value, rows: 6, readOnly: true, ariaLabel: "Text to copy" });
  const words = make("p", {}, "This browser would not let the page copy it, so copy it from here.");
  const form = make("form", { method: "dialog", className: "stack" }, words, box);
  form.append(make("button", {}, "Done"));
  const dialog = document.body.appendChild(make("dialog", { ariaLabel: "Copy this text" }, form));
  dialog.addEventListener("close", () => setTimeout(() => dialog.remove())); // after any toasts
  dialog.showModal();
  box.select();
}
