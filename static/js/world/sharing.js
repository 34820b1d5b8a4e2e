/** A world's name, its two kinds of link, and a watcher's own copy. */

import { addressToShare, post, prefixed } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, onClick } from "../dom.js";
import { toast } from "../toast.js";

/** @param {import("./link.js").Link} link */
export function setUpSharing({ id, watching }) {
  const item = `/api/items/${id}`;
  if (watching)
    onClick("make-copy", async () => location.assign((await post(`${item}/copy`)).address));
  const [watch, handout] = ["watch-link", "handout-link"].map((f) => byId(f, HTMLInputElement));
  watch.value = addressToShare(prefixed(`/watch/${id}`));
  onClick("share", () => byId("share-dialog", HTMLDialogElement).showModal());
  onClick("copy-watch-link", () => copyLink(watch));
  onClick("make-handout", async () => {
    handout.value = addressToShare((await post(`${item}/handout`)).address);
    await copyLink(handout);
  });
  setUpRenaming(item);
}

export function worldName() {
  return byId("world-name", HTMLInputElement).value;
}

/** @param {HTMLInputElement} field */
async function copyLink(field) {
  field.select();
  await copyText(field.value);
  toast("Copied the link.");
}

/** @param {string} item */
function setUpRenaming(item) {
  const field = byId("world-name", HTMLInputElement);
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.blur());
  field.addEventListener("change", async () => {
    const name = field.value.trim() || field.defaultValue;
    field.value = field.defaultValue = name;
    await post(`${item}/rename`, JSON.stringify({ name }));
    document.title = `${name} · Tidelife`;
  });
}
