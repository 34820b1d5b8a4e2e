/** The Patterns panel: the visitor's kept parts, and the classics. */

import { get, prefixed, request } from "../api.js";
import { byId, make, onClick, onSubmit } from "../dom.js";
import { postToJob } from "../job.js";
import { toast } from "../toast.js";
import { closePanelIfCramped, isOpen } from "../world/panels.js";

/** @typedef {Record<string, (text: string) => Promise<unknown>>} Uses by a button's data-use */

/** @param {Uses} uses */
export function setUpLibrary(uses) {
  const panel = byId("library-panel");
  byId("library-search").addEventListener("input", showMatches);
  for (const card of panel.querySelectorAll("article"))
    wire(card, `/api/life/library/${card.dataset.slug}.rle`, uses);
  panel.addEventListener("open", () => listParts(uses));
  panel.addEventListener("kept", () => isOpen("library") && listParts(uses));
}

/** The form that keeps the selection as a part.
 * @param {import("./selection.js").Selection} selection */
export function setUpKeeping(selection) {
  const [{ link }, field] = [selection, byId("part-name", HTMLInputElement)];
  onSubmit("keep-form", async () => {
    const [area, body] = [selection.areaInTurn(), JSON.stringify({ name: field.value })];
    const kept = await link.inTurn(async ({ settled }) => {
      await settled();
      return postToJob(`/api/life/${link.id}/keep`, body, area() ?? {});
    });
    if (!kept) return;
    field.value = "";
    field.blur();
    closePanelIfCramped();
    toast(`Kept “${kept.name}” in Patterns.`);
    byId("library-panel").dispatchEvent(new Event("kept"));
  });
}

function showMatches() {
  const cards = [...byId("library-panel").querySelectorAll("article")];
  const words = byId("library-search", HTMLInputElement).value.toLowerCase().split(/\s+/);
  for (const card of cards) {
    const shown = [...card.querySelectorAll("h3, p")].map((part) => part.textContent);
    const text = [card.dataset.words, ...shown].join(" "); // English, and any translation
    card.hidden = !words.every((word) => text.toLowerCase().includes(word));
  }
  byId("library-none").hidden = cards.some((card) => !card.hidden);
}

/** @param {HTMLElement} card @param {string} address of its text @param {Uses} uses */
function wire(card, address, uses) {
  for (const button of card.querySelectorAll("button")) {
    onClick(button, async () => {
      const response = await request(address);
      closePanelIfCramped();
      await uses[button.dataset.use ?? ""](await response.text());
    });
  }
}

/** An unchanged list is left alone, so that no button goes from under a finger.
 * @param {Uses} uses */
async function listParts(uses) {
  /** @type {{parts: {id: string, name: string}[]}} */
  const { parts } = await get("/api/parts");
  const [list, listed] = [byId("kept-parts"), JSON.stringify(parts)];
  if ((list.dataset.listed ?? "[]") === listed) return;
  list.dataset.listed = listed;
  list.replaceChildren(...parts.map((part) => cardOf(part, uses)));
  byId("library-panel").scrollTo(0, 0);
  showMatches();
}

/** @param {{id: string, name: string}} part @param {Uses} uses */
function cardOf({ id, name }, uses) {
  const buttons = ["Open", "Stamp"].map((use) => {
    const button = make("button", { type: "button", ariaLabel: `${use} ${name}` }, use);
    button.dataset.use = use.toLowerCase();
    return button;
  });
  const card = make(
    "article",
    { className: "classic" },
    make("img", { src: prefixed(`/items/${id}/thumbnail.png`), alt: "", loading: "lazy" }),
    make("h3", {}, name),
    make("p", { className: "hint" }, "Your part · rename or delete it on the home page"),
    make("div", { className: "row" }, ...buttons),
  );
  wire(card, `/api/parts/${id}`, uses);
  return card;
}
