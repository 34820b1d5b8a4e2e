/** Writing to the system's clipboard. */

import { Refusal } from "./api.js";

/** @param {string | Promise<string>} text which may still be on its way from the server */
export async function copyText(text) {
  if (!navigator.clipboard) return copyOverPlainHttp(await text);
  // Safari takes the request only during the gesture, so it is handed the promise itself.
  const content = Promise.resolve(text).then((ready) => new Blob([ready], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
  await Promise.all([content, written.catch(async () => copyOverPlainHttp(await text))]);
}

/** A classroom's server has no HTTPS, and so its pages have no navigator.clipboard.
 * @param {string} text */
function copyOverPlainHttp(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", fill, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  if (!copied) throw new Refusal("This browser would not let the page use the clipboard.");
}
