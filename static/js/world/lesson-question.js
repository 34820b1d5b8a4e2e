/** One question of a lesson: its box, what the server said of the answer, and the explanation. */

import { NoAnswer, post, Refusal } from "../api.js";
import { inside, setText } from "../dom.js";

/** @typedef {{text: string, isRight: boolean | null}} Answer */

const UNSENT = "Not handed in, as the server cannot be reached. Try again.";

export class Question {
  /** What the server has acknowledged. @type {Answer | null} */
  #answer = null;
  #explanation = "";
  #isInClass = false;
  /** Until when this page knew the box's text better than the server did. */
  #aheadUntil = 0;
  #sending = Promise.resolve();

  /** @param {HTMLElement} box @param {import("./link.js").Link} link
   * @param {import("./lesson-notes.js").LessonNotes} notes */
  constructor(box, link, notes) {
    this.box = box;
    this.link = link;
    this.notes = notes;
    this.key = box.dataset.key ?? "";
    this.field = /** @type {HTMLInputElement} */ (inside(box, ".answer :is(input, textarea)"));
    this.details = inside(box, "details", HTMLDetailsElement);
    const form = inside(box, "form", HTMLFormElement);
    this.field.addEventListener("input", () => {
      this.#aheadUntil = Number.POSITIVE_INFINITY;
      notes.add({ drafts: { [this.key]: this.field.value } });
      this.#showVerdict();
    });
    this.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (link.watching) return;
      const text = this.field.value;
      this.#aheadUntil = Number.POSITIVE_INFINITY;
      this.#say("Sending…");
      this.#sending = this.#sending.then(() => this.#handIn(text));
    });
  }

  /** @param {import("./schoolwork.js").Schoolwork} work @param {number} askedAt */
  show({ answers, drafts, explanations, name }, askedAt) {
    this.#isInClass = name !== null;
    this.#explain(explanations[this.key] ?? "");
    if (askedAt < this.#aheadUntil) return;
    this.#answer = answers[this.key] ?? null;
    this.field.value = drafts[this.key] ?? this.#answer?.text ?? "";
    this.#showVerdict();
  }

  /** @param {string} html which the server has made safe */
  #explain(html) {
    if (html === this.#explanation) return;
    inside(this.details, ".explanation").innerHTML = this.#explanation = html;
    this.details.hidden = !html;
  }

  /** @param {string} answer */
  async #handIn(answer) {
    try {
      await this.notes.dropDraft(this.key);
      const body = JSON.stringify({ question: this.key, answer });
      this.#answer = await post(`/api/worlds/${this.link.id}/answer`, body);
      this.#showVerdict();
      this.details.open ||= Boolean(this.#answer?.isRight);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#say(error instanceof NoAnswer ? UNSENT : error.message);
    }
    if (this.field.value.trim() === this.#answer?.text) this.#aheadUntil = performance.now();
    else this.notes.add({ drafts: { [this.key]: this.field.value } });
  }

  /** It speaks only of the text that was handed in. */
  #showVerdict() {
    const answer = this.#answer;
    if (answer?.text !== this.field.value.trim()) this.#say("");
    else if (answer.isRight === null) this.#say(this.#isInClass ? "Handed in." : "Saved.", true);
    else this.#say(answer.isRight ? "Right." : "Not yet.", answer.isRight);
  }

  /** @param {string} words */
  #say(words, isDone = false) {
    const verdict = inside(this.box, "[role=status]");
    setText(verdict, words);
    verdict.classList.toggle("done", isDone);
  }
}
