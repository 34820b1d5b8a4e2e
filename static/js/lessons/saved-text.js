/** A text that saves itself soon after each change, and says whether it has. */

import { NoAnswer, post, query, Refusal } from "../api.js";
import { byId, setText } from "../dom.js";

const PAUSE_MS = 500;
const RETRY_MS = 3000;

export class SavedText {
  onSaved = () => {};
  #onServer = "";
  /** A text whose saving had no answer, so the server may have it. @type {string | null} */
  #inDoubt = null;
  #revision = 0;
  #timer = 0;
  #saving = Promise.resolve();

  /** @param {string} address @param {number} revision @param {string} text */
  constructor(address, revision, text) {
    this.address = address;
    this.#revision = revision;
    this.text = text;
    this.#onServer = text;
    addEventListener("beforeunload", (event) => {
      if (this.text === this.#onServer) return;
      event.preventDefault();
      this.#saveIn(0);
    });
    say("Saved");
  }

  /** @param {string} text */
  change(text) {
    this.text = text;
    say("Saving…");
    this.#saveIn(PAUSE_MS);
  }

  /** Save now. It fails if the server does not have the text afterwards. */
  saved() {
    clearTimeout(this.#timer);
    const attempt = this.#saving.then(() => this.#save());
    this.#saving = attempt.catch((error) => this.#noteFailure(error));
    return attempt;
  }

  /** @param {number} milliseconds */
  #saveIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.saved().catch(() => {}), milliseconds);
  }

  async #save() {
    const { text } = this;
    if (this.#inDoubt !== null) await this.#send(this.#inDoubt); // to learn its revision
    if (text !== this.#onServer) await this.#send(text);
    if (text === this.text) say("Saved");
  }

  /** @param {string} text */
  async #send(text) {
    this.#inDoubt = null;
    try {
      const answer = await post(this.address + query({ revision: this.#revision }), text);
      [this.#revision, this.#onServer] = [answer.revision, text];
    } catch (error) {
      if (error instanceof NoAnswer) this.#inDoubt = text;
      throw error;
    }
    this.onSaved();
  }

  /** @param {unknown} error */
  #noteFailure(error) {
    say(`Not saved. ${error instanceof Refusal ? error.message : ""}`, true);
    if (error instanceof NoAnswer) this.#saveIn(RETRY_MS);
  }
}

/** @param {string} words */
function say(words, hasFailed = false) {
  setText(byId("saving"), words);
  byId("saving").classList.toggle("failed", hasFailed);
}
