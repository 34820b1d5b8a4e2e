/** Saves a reader's place, ticks and unfinished answers, a few changes at a time. */

import { NoAnswer, post, prefixed } from "../api.js";
import { complain } from "../toast.js";

/**
 * @typedef {object} Notes
 * @property {number} [place]
 * @property {Record<string, boolean>} [ticks]
 * @property {Record<string, string>} [drafts]
 */

const GATHERING_MS = 700;
const RETRY_MS = 3000;

export class LessonNotes {
  /** @type {Notes | null} */
  #unsent = null;
  /** @type {Notes | null} */
  #underWay = null;
  /** @type {Promise<void>} */
  #lastSending = Promise.resolve();
  #timer = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.address = `/api/worlds/${link.id}/progress`;
    addEventListener("pagehide", () => {
      const notes = merged(this.#underWay, this.#unsent);
      if (this.#underWay || this.#unsent) {
        navigator.sendBeacon(prefixed(this.address), JSON.stringify(notes));
      }
    });
  }

  /** @param {Notes} notes */
  add(notes) {
    if (this.link.watching) return;
    this.#unsent = merged(this.#unsent, notes);
    this.#sendIn(GATHERING_MS);
  }

  /** Forget an unsent draft, and wait until no older one can overtake its answer.
   * @param {string} key */
  async dropDraft(key) {
    await this.#lastSending;
    delete this.#unsent?.drafts?.[key];
  }

  /** @param {number} milliseconds */
  #sendIn(milliseconds) {
    this.#timer ||= window.setTimeout(() => {
      this.#timer = 0;
      this.#lastSending = this.#lastSending.then(() => this.#send());
    }, milliseconds);
  }

  async #send() {
    if (!this.#unsent) return;
    [this.#underWay, this.#unsent] = [this.#unsent, null];
    try {
      await post(this.address, JSON.stringify(this.#underWay));
    } catch (error) {
      if (!(error instanceof NoAnswer)) return complain(/** @type {Error} */ (error).message);
      this.#unsent = merged(this.#underWay, this.#unsent);
      this.#sendIn(RETRY_MS);
    } finally {
      this.#underWay = null;
    }
  }
}

/** @param {Notes | null} older @param {Notes | null} newer @returns {Notes} */
function merged(older, newer) {
  return {
    place: newer?.place ?? older?.place,
    ticks: { ...older?.ticks, ...newer?.ticks },
    drafts: { ...older?.drafts, ...newer?.drafts },
  };
}
