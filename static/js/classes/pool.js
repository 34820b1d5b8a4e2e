/** The pool: the class's runs and answers put together, kept fresh while it is in sight. */

import { get, query } from "../api.js";
import { byId, make } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { PooledQuestion } from "./pooled-answers.js";
import { drawRuns, figureOfRuns } from "./pooled-runs.js";

/**
 * @typedef {object} Showing how results are shown, since the page may be on a projector
 * @property {string} className
 * @property {boolean} names
 * @property {boolean} marks which answers are right
 */

const REFRESH_MS = 2500;

export class Pool {
  #line = byId("line", HTMLSelectElement);
  #until = byId("until", HTMLInputElement);
  #names = byId("show-names", HTMLInputElement);
  #className = "";
  #showsMarks = false;
  /** @type {import("./pooled-runs.js").Runs | null} */
  #runs = null;
  /** @type {import("./pooled-answers.js").Answers[]} */
  #answers = [];
  /** @type {PooledQuestion[]} */
  #questions = [];
  #turns = 0;
  #dueAt = 0;

  /** @param {string} api */
  constructor(api) {
    this.api = api;
    for (const field of [this.#line, this.#until]) {
      field.addEventListener("change", () => this.refresh());
    }
    this.#names.addEventListener("change", () => this.#draw());
    addEventListener("resize", () => this.#draw());
    const figure = () => figureOfRuns(this.#runs, this.#showing);
    setUpDownload(byId("download-runs"), "The class's runs", figure);
  }

  /** @returns {Showing} */
  get #showing() {
    return { className: this.#className, names: this.#names.checked, marks: this.#showsMarks };
  }

  /** @param {string} className @param {boolean} showsMarks */
  follow(className, showsMarks) {
    [this.#className, this.#showsMarks] = [className, showsMarks];
    if (byId("pool").hidden) return;
    this.#draw();
    if (performance.now() >= this.#dueAt) this.refresh();
  }

  async refresh() {
    const [turn, until] = [++this.#turns, Math.round(this.#until.valueAsNumber)];
    const asked = query({ line: this.#line.value, until: until > 0 ? until : "" });
    this.#dueAt = Number.POSITIVE_INFINITY;
    try {
      const both = await Promise.all([get(`${this.api}/runs${asked}`), get(`${this.api}/answers`)]);
      if (turn !== this.#turns) return;
      [this.#runs, this.#answers] = [both[0], both[1].questions];
      this.#draw();
    } finally {
      this.#dueAt = performance.now() + REFRESH_MS;
    }
  }

  #draw() {
    if (!this.#runs || byId("pool").hidden) return;
    this.#offer(this.#runs.offered);
    this.#until.placeholder = String(this.#runs.times.at(-1));
    drawRuns(this.#runs, this.#showing);
    for (const [nth, answers] of this.#answers.entries()) {
      this.#questions[nth] ??= new PooledQuestion(byId("questions"), nth + 1, answers.words);
      this.#questions[nth].show(answers, this.#showing);
    }
  }

  /** Lines are only ever added, so an open list does not jump. @param {string[]} lines */
  #offer(lines) {
    const known = [...this.#line.options].map(({ value }) => value);
    const added = lines.filter((line) => !known.includes(line));
    this.#line.append(...added.map((value) => make("option", { value }, value)));
  }
}
