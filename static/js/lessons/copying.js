/** Copy and edit, on a lesson's panel or sheet. */

import { post, query } from "../api.js";
import { goTo, onClick } from "../dom.js";

/** @param {string} [world] the id of the one that the editor should offer first */
export function setUpCopyAndEdit(world) {
  const button = document.getElementById("copy-lesson");
  if (!button) return;
  onClick(button, async () => {
    const { address } = await post(`/api/lessons/${button.dataset.slug}/copy`);
    await goTo(address + (world ? query({ world }) : ""));
  });
}
