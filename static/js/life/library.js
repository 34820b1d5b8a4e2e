/** The panel of classic patterns. */

import { request } from "../api.js";
import { byId, onClick } from "../dom.js";
import { closePanelIfCramped } from "../world/panels.js";

/** @param {Record<string, (text: string) => Promise<unknown>>} uses by a button's data-use */
export function setUpLibrary(uses) {
  const cards = [...byId("library-panel").querySelectorAll("article")];
  const search = byId("library-search", HTMLInputElement);
  search.addEventListener("input", () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const card of cards) {
      const text = [...card.querySelectorAll("h3, p")].map((part) => part.textContent).join(" ");
      card.hidden = !words.every((word) => text.toLowerCase().includes(word));
    }
    byId("library-none").hidden = cards.some((card) => !card.hidden);
  });
  for (const card of cards) {
    for (const button of card.querySelectorAll("button")) {
      onClick(button, async () => {
        const response = await request(`/api/life/library/${card.dataset.slug}.rle`);
        closePanelIfCramped();
        await uses[button.dataset.use ?? ""](await response.text());
      });
    }
  }
}
