/** The list of saved items: rename, duplicate, delete with undo, and restore. */

import { addressToShare, post } from "./api.js";
import { copyText } from "./clipboard.js";
import { byId, onSubmit } from "./dom.js";
import { toast } from "./toast.js";

const dialog = byId("rename-dialog", HTMLDialogElement);
const newName = byId("new-name", HTMLInputElement);
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} card @param {string} action @param {string} [body] */
const act = (card, action, body) => post(`/api/items/${card.dataset.id}/${action}`, body);
/** @param {HTMLElement} card */
const titleOf = (card) => /** @type {HTMLElement} */ (card.querySelector("h3"));

/** @type {HTMLElement} */
let renaming;

/** @type {Record<string, (card: HTMLElement, button: HTMLElement) => unknown>} */
const ACTIONS = {
  rename(card) {
    renaming = card;
    newName.value = titleOf(card).textContent ?? "";
    dialog.showModal();
    newName.select();
  },
  async duplicate(card) {
    await act(card, "copy");
    location.reload();
  },
  async delete(card) {
    await act(card, "delete");
    card.hidden = true;
    const run = async () => {
      await act(card, "restore");
      card.hidden = false;
    };
    toast(`Deleted “${titleOf(card).textContent}”.`, { action: { label: "Undo", run } });
  },
  async restore(card) {
    await act(card, "restore");
    location.reload();
  },
  async link(_card, button) {
    await copyText(addressToShare(button.dataset.address ?? ""));
    toast("Copied the handout link.");
  },
};

onSubmit("rename-form", async () => {
  const { name } = await act(renaming, "rename", JSON.stringify({ name: newName.value }));
  titleOf(renaming).textContent = name;
  dialog.close();
});

for (const button of document.querySelectorAll("button")) {
  const [action, card] = [ACTIONS[button.dataset.action ?? ""], button.closest("li")];
  if (action && card) button.addEventListener("click", () => action(card, button));
}

for (const time of document.querySelectorAll("time")) {
  time.textContent = dates.format(1000 * Number(time.dataset.seconds));
}
