/** Asks before something that cannot be undone. */

import { byId, setText } from "../dom.js";

/** @param {string} words what will happen @param {string} button what it says
 * @returns {Promise<boolean>} */
export function isSure(words, button) {
  const dialog = byId("sure-dialog", HTMLDialogElement);
  setText(byId("sure-words"), words);
  setText(byId("sure"), button);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }),
  );
}
