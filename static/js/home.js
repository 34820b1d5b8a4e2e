/** The list of saved items: rename, duplicate, delete with undo, and restore. */

import { addressToShare, post, request } from "./api.js";
import { copyText } from "./clipboard.js";
import { byId, goTo, onClick, onSubmit } from "./dom.js";
import { toast } from "./toast.js";

/** What a change to the items can outdate. The tabs lead to the latest worlds. */
const CHANGING_PARTS = [".top nav", "#saved-items", "#deleted-items"];

const dialog = byId("rename-dialog", HTMLDialogElement);
const newName = byId("new-name", HTMLInputElement);
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {HTMLElement} card @param {string} action @param {string} [body] */
const act = (card, action, body) => post(`/api/items/${card.dataset.id}/${action}`, body);
/** @param {HTMLElement} card */
const nameOf = (card) => card.dataset.name ?? "";

/** @type {HTMLElement} */
let renaming;
let refreshes = 0;

/** @type {Record<string, (card: HTMLElement, button: HTMLElement) => unknown>} */
const ACTIONS = {
  rename(card) {
    renaming = card;
    newName.value = nameOf(card);
    dialog.showModal();
    newName.select();
  },
  async duplicate(card) {
    await act(card, "copy").finally(refresh);
    toast(`Made a copy of “${nameOf(card)}”.`);
  },
  async delete(card) {
    await act(card, "delete").finally(refresh);
    toast(`Deleted “${nameOf(card)}”.`, { action: { label: "Undo", run: () => restore(card) } });
  },
  async restore(card) {
    await restore(card);
    toast(`Restored “${nameOf(card)}”.`);
  },
  async link(_card, button) {
    const address = addressToShare(button.dataset.address ?? "");
    if (await copyText(address)) toast("Copied the handout link.");
  },
};

/** @param {HTMLElement} card */
function restore(card) {
  return act(card, "restore").finally(refresh);
}

/** Show the items as the server has them now, without losing the scroll or the toasts. */
async function refresh() {
  const turn = ++refreshes;
  const html = await (await request("/")).text();
  if (turn !== refreshes) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const [focused, images] = [document.activeElement, thumbnails()];
  for (const part of CHANGING_PARTS)
    document.querySelector(part)?.replaceChildren(...(fresh.querySelector(part)?.childNodes ?? []));
  for (const [address, image] of thumbnails()) image.replaceWith(images.get(address) ?? image);
  setUpCards();
  if (focused && !focused.isConnected)
    (document.getElementById(focused.id) ?? byId("saved")).focus({ preventScroll: true });
}

/** By address. Those that are loaded stay through a refresh, or they would blink. */
function thumbnails() {
  return new Map([...byId("saved-items").querySelectorAll("img")].map((img) => [img.src, img]));
}

function setUpCards() {
  for (const button of document.querySelectorAll("button")) {
    const [action, card] = [ACTIONS[button.dataset.action ?? ""], button.closest("li")];
    if (!action || !card) continue;
    onClick(button, () => action(card, button));
    button.disabled = false; // until now, a click would have been lost
  }
  for (const time of document.querySelectorAll("time"))
    time.textContent = dates.format(1000 * Number(time.dataset.seconds));
  byId("deleted").hidden = byId("deleted-items").childElementCount === 0;
}

onSubmit("rename-form", async () => {
  await act(renaming, "rename", JSON.stringify({ name: newName.value }));
  dialog.close();
  await refresh();
});
const lessonFile = byId("lesson-file", HTMLInputElement);
onClick("new-lesson", async () => goTo((await post("/api/lessons?blank")).address));
onClick("open-lesson", () => lessonFile.click());
lessonFile.addEventListener("change", async () => {
  const [file] = lessonFile.files ?? [];
  lessonFile.value = "";
  if (file) await goTo((await post("/api/lessons", file)).address);
});
// Back may bring this very page out of the browser's cache, with the items of that time.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
setUpCards();
