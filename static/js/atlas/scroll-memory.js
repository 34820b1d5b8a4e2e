/** What the address does not hold: how far a place was scrolled, and which figure was opened.
 * It is kept with the entry of the browser's history, for Back and for a reload. */

import { byId } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";

/** @typedef {{sight?: import("./gallery.js").Sight, scrollY?: number, byClass?: boolean}} Note */

const SCROLL_REST_MS = 300; // browsers limit how often the history may be written

export class ScrollMemory {
  #gallery;
  #byClass = byId("by-class", HTMLInputElement);
  /** The query whose figures are in the gallery, which lags behind the address.
   * @type {string | null} */
  #shown = null;
  #resting = 0;

  /** @param {import("./gallery.js").Gallery} gallery */
  constructor(gallery) {
    this.#gallery = gallery;
    resumeLastPlace();
    this.#byClass.checked = Boolean(history.state?.byClass);
    addEventListener("click", () => this.save());
    addEventListener("scroll", () => this.#saveAtRest(), true);
    addEventListener("pagehide", () =>
      remember("atlas", { search: location.search, note: this.#note() }),
    );
  }

  save() {
    if (this.#shown === location.search) history.replaceState(this.#note(), "");
  }

  /** The gallery is about to be emptied or refilled, and says nothing of the place meanwhile. */
  suspend() {
    this.#shown = null;
  }

  /** Call this once the gallery is filled. Says whether the place had been seen before. */
  restore() {
    this.#shown = location.search;
    /** @type {Note} */
    const { sight, scrollY = 0 } = history.state ?? {};
    if (!sight) return false;
    this.#gallery.returnTo(sight);
    scrollTo(0, scrollY);
    return true;
  }

  /** @returns {Note} */
  #note() {
    if (this.#shown !== location.search) return {};
    return { sight: this.#gallery.sight, scrollY, byClass: this.#byClass.checked };
  }

  #saveAtRest() {
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => this.save(), SCROLL_REST_MS);
  }
}

/** The Still lifes tab leads back to where the atlas was left, as the worlds' tabs do. */
function resumeLastPlace() {
  if (location.search || history.state) return;
  const { search = "", note = {} } = recalled("atlas") ?? {};
  history.replaceState(note, "", location.pathname + search + location.hash);
}
