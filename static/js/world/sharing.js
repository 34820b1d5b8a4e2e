/** A world's name, its class, its links and its embed code, and a watcher's own copy. */

import { addressToShare, openCopyOf, post, prefixed } from "../api.js";
import { setUpStartingAClass } from "../classes/starting.js";
import { copyText } from "../clipboard.js";
import { byId, onClick } from "../dom.js";
import { toast } from "../toast.js";

/** @param {import("./link.js").Link} link */
export function setUpSharing(link) {
  const { id, watching } = link;
  const item = `/api/items/${id}`;
  if (watching) onClick("make-copy", () => openCopyOf(id));
  const [watch, handout, embed] = ["watch-link", "handout-link", "embed-code"].map((name) =>
    byId(name, HTMLInputElement),
  );
  /** @param {string} address of a handout, or none */
  const showHandout = (address) => {
    handout.value = address && addressToShare(address);
    embed.value = embedCode(address ? address.split("/").at(-1) : id);
    byId("embed-live").hidden = Boolean(address);
    byId("embed-frozen").hidden = !address;
  };
  watch.value = addressToShare(prefixed(`/watch/${id}`));
  onClick("share", () => {
    showHandout(""); // an earlier link has the world of its time, and the home page keeps it
    byId("share-dialog", HTMLDialogElement).showModal();
  });
  onClick("copy-embed-code", () => copy(embed, "Copied the embed code."));
  onClick("copy-watch-link", () => copy(watch, "Copied the link."));
  onClick("make-handout", async () => {
    showHandout((await post(`${item}/handout`)).address);
    await copy(handout, "Copied the link.");
  });
  setUpStartingAClass({ world: id }, () => link.settled());
  setUpRenaming(item);
}

export function worldName() {
  return byId("world-name", HTMLInputElement).value;
}

/** @param {HTMLInputElement} field @param {string} done */
async function copy(field, done) {
  field.select();
  if (await copyText(field.value)) toast(done);
}

/** The browser writes it, so that a name stays text. @param {string | undefined} id */
function embedCode(id) {
  const frame = document.createElement("iframe");
  const src = addressToShare(prefixed(`/embed/${id}`));
  const attributes = { src, title: worldName(), width: "100%", height: "560", loading: "lazy" };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  frame.style.border = "0";
  return frame.outerHTML;
}

/** @param {string} item */
function setUpRenaming(item) {
  const field = byId("world-name", HTMLInputElement);
  field.addEventListener("keydown", (event) => event.key === "Enter" && field.blur());
  field.addEventListener("change", async () => {
    const name = field.value.trim() || field.defaultValue;
    field.value = name;
    try {
      await post(`${item}/rename`, JSON.stringify({ name }));
      field.defaultValue = name;
      document.title = `${name} · Tidelife`;
    } catch (refusal) {
      if (field.value === name) field.value = field.defaultValue;
      throw refusal;
    }
  });
}
