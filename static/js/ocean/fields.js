/** Controls made from the declarations of parameters. */

import { make } from "../dom.js";

/** @import { Parameter } from "./facts.js" */

/** A slider for the usual range of a trait, and a box that takes any value within its limits. */
export class TraitField {
  /** @type {(value: number) => void} */
  onInput = () => {};
  /** The slider was let go, or a number was entered. */
  onDone = () => {};
  value = Number.NaN;

  /** @param {string} trait @param {Parameter} parameter @param {string} [owner] as it is spoken */
  constructor(trait, parameter, owner) {
    const words = trait.replaceAll("_", " ");
    const caption = words[0].toUpperCase() + words.slice(1);
    this.parameter = parameter;
    this.slider = make("input", { type: "range", ariaLabel: owner ? parameter.label : caption });
    this.box = numberBox(parameter, owner ? `Exact ${words} of ${owner}` : `Exact ${words}`);
    const looks = { className: "trait", title: parameter.help };
    this.element = make("div", looks, make("span", {}, caption), this.slider, this.box);
    this.slider.min = String(parameter.slider[0]);
    this.show(parameter.value);
    this.#listen();
  }

  /** @param {number} value */
  show(value) {
    if (value === this.value) return;
    this.value = value;
    this.slider.max = String(Math.max(this.parameter.slider[1], value, Number(this.slider.max)));
    this.slider.valueAsNumber = this.box.valueAsNumber = value;
    const [least, most] = [this.slider.min, this.slider.max].map(Number);
    this.slider.style.setProperty("--share", String((value - least) / (most - least)));
  }

  #listen() {
    const take = (/** @type {HTMLInputElement} */ { valueAsNumber }) => {
      this.show(valueAsNumber);
      this.onInput(valueAsNumber);
    };
    this.slider.addEventListener("input", () => take(this.slider));
    this.slider.addEventListener("change", () => this.onDone());
    this.box.addEventListener("change", () => {
      if (!this.box.reportValidity()) return;
      take(this.box);
      this.onDone();
    });
  }
}

/** @param {Parameter} parameter @param {string} ariaLabel */
export function numberBox({ limits, help }, ariaLabel) {
  const [min, max] = limits.map(String);
  return make("input", { type: "number", min, max, required: true, ariaLabel, title: help });
}

/** @param {Parameter} parameter */
export function choiceField({ label, help, choices }) {
  const options = choices.map((choice) => new Option(String(choice)));
  const select = make("select", { ariaLabel: label }, ...options);
  return { select, element: make("label", { className: "choice", title: help }, label, select) };
}
