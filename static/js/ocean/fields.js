/** Controls made from the declarations of parameters. */

import { grouped, make, setText } from "../dom.js";
import { toast } from "../toast.js";
import { asNumeric, numericTraits, wordsOf } from "./facts.js";
import { wordsRound } from "./trait-words.js";

/** @import { Numeric, Parameter, Species } from "./frame.js" */

/** Some sliders of one species, and under them a warning for as long as their numbers earn one. */
export class TraitFields {
  /** @param {Species} species @param {string} [owner] as it is spoken
   * @param {string} [group] of the traits that are folded away; by default, all the others */
  constructor(species, owner, group) {
    const traits = numericTraits(species).filter(([, each]) => each.group === group);
    this.label = species.label;
    /** By trait. */
    this.fields = new Map(traits.map(([key, each]) => [key, new TraitField(key, each, owner)]));
    const cautions = species.cautions.filter(({ trait }) => this.fields.has(trait));
    this.notes = new Map(
      cautions.map((each) => [each, make("p", { className: "caution", role: "status" })]),
    );
    this.element = make("div");
    for (const [trait, field] of this.fields) {
      const notes = [...this.notes].filter(([caution]) => caution.trait === trait);
      this.element.append(field.element, ...notes.map(([, note]) => note));
      field.onShow = () => this.warn();
    }
    this.parameters = species.parameters;
    this.follow(species);
  }

  /** Strike through the traits that its others leave without effect. @param {Species} species */
  follow({ parameters, genes }) {
    this.parameters = parameters;
    for (const [trait, field] of this.fields) {
      field.explain(parameters[trait].idle ?? "", genes.includes(trait));
    }
    this.warn();
  }

  /** @returns {Record<string, number>} */
  get values() {
    return Object.fromEntries([...this.fields].map(([trait, field]) => [trait, field.value]));
  }

  warn(label = this.label) {
    const { values } = this;
    this.label = label;
    for (const [{ least, others, words, unless }, note] of this.notes) {
      const holds = others.every((other) => values[least] <= values[other]);
      setText(note, holds && !this.parameters[unless].value ? `${label} ${words}` : "");
    }
  }
}

/** A trait as a sentence, with a box in it that takes any value within the limits, and under that
 * a slider for the usual range. */
export class TraitField {
  /** @type {(value: number) => void} */
  onInput = () => {};
  /** The slider was let go, or a number was entered. */
  onDone = () => {};
  /** It shows another value, whoever chose that. */
  onShow = () => {};
  value = Number.NaN;
  /** A model's code may set the trait in every step, and must not write over the typing. */
  #isBeingTyped = false;
  #unit = make("span");
  #atStart = make("span", { hidden: true }, "at the start");

  /** @param {string} trait @param {Parameter} parameter @param {string} [owner] as it is spoken */
  constructor(trait, parameter, owner) {
    const words = trait.replaceAll("_", " ");
    const caption = wordsOf(trait);
    this.parameter = asNumeric(parameter);
    this.slider = make("input", { type: "range", ariaLabel: owner ? parameter.label : caption });
    this.box = numberBox(parameter, owner ? `Exact ${words} of ${owner}` : `Exact ${words}`);
    const looks = { className: "trait", title: parameter.help };
    const opening = make("span", {}, wordsRound(parameter)[0]);
    const sentence = make("div", { className: "sentence" }, opening, " ", this.box);
    sentence.append(" ", this.#unit, " ", this.#atStart);
    this.element = make("div", looks, sentence, this.slider);
    this.slider.min = String(this.parameter.slider[0]);
    this.slider.step = String(notchOf(this.parameter));
    this.show(parameter.value);
    this.#listen();
  }

  /** @param {string} idle when it has no effect, if that is now @param {boolean} evolves */
  explain(idle, evolves) {
    const start = evolves ? " It evolves, so this is for fish that are painted or scattered." : "";
    const title = `${this.parameter.help}${start}${idle && ` It has no effect ${idle}.`}`;
    this.#atStart.hidden = !evolves;
    this.element.classList.toggle("idle", Boolean(idle));
    if (this.element.title !== title) this.element.title = this.slider.ariaDescription = title;
  }

  /** The slider stretches to a value past its usual range, and no further.
   * @param {number} value */
  show(value) {
    if (value === this.value || this.#isBeingTyped) return;
    this.slider.max = String(Math.max(this.parameter.slider[1], value));
    this.#draw(value);
  }

  /** @param {number} value */
  #draw(value) {
    this.value = this.slider.valueAsNumber = this.box.valueAsNumber = value;
    const [least, most] = [this.slider.min, this.slider.max].map(Number);
    this.slider.style.setProperty("--share", String((value - least) / (most - least)));
    const [, unit] = wordsRound(this.parameter, value);
    setText(this.#unit, unit);
    this.slider.ariaValueText = `${value} ${unit}`.trim();
    this.#fitBox();
    this.onShow();
  }

  #fitBox() {
    this.box.style.setProperty("--characters", String(this.box.value.length));
  }

  #listen() {
    this.slider.addEventListener("input", () => {
      this.#draw(this.slider.valueAsNumber);
      this.onInput(this.value);
    });
    this.slider.addEventListener("change", () => this.#letGo());
    this.box.addEventListener("input", () => {
      this.#isBeingTyped = true;
      this.#fitBox();
    });
    this.box.addEventListener("blur", () => {
      this.#isBeingTyped = false;
    });
    this.box.addEventListener("change", () => this.#enter());
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || this.box.validity.valid) return;
      event.preventDefault(); // or its form would be sent with the old number
      this.#enter();
    });
  }

  /** A stretched slider shrinks only now, or it would slip from under the finger. */
  #letGo() {
    const [, usual] = this.parameter.slider;
    if (this.value <= usual) this.slider.max = String(usual);
    this.#draw(this.value);
    this.onDone();
  }

  #enter() {
    this.#isBeingTyped = false;
    if (!this.box.validity.valid) return this.#refuse();
    this.show(this.box.valueAsNumber);
    this.onInput(this.value);
    this.onDone();
  }

  #refuse() {
    const [least, most] = this.parameter.limits.map(grouped);
    const range = `a ${this.parameter.whole ? "whole " : ""}number from ${least} to ${most}`;
    toast(`${this.slider.ariaLabel} must be ${range}, so it stays at ${grouped(this.value)}.`);
    this.box.valueAsNumber = this.value;
    this.#fitBox();
  }
}

/** @param {Parameter} parameter @param {string} ariaLabel */
export function numberBox(parameter, ariaLabel) {
  const { limits, whole, help } = asNumeric(parameter);
  const [[min, max], step] = [limits.map(String), whole ? "1" : "any"];
  return make("input", { type: "number", min, max, step, required: true, ariaLabel, title: help });
}

/** A power of ten that gives a slider with decimals 21 to 200 places.
 * @param {Numeric} parameter */
function notchOf({ whole, slider: [least, most] }) {
  return whole ? 1 : Number(`1e${Math.floor(Math.log10((most - least) / 20.5))}`);
}

/** @param {Parameter} parameter */
export function choiceField({ label, help, choices = [] }) {
  const options = choices.map((choice) => new Option(`${choice}`, `${choice}`));
  const select = make("select", { ariaLabel: label }, ...options);
  return { select, element: make("label", { className: "choice", title: help }, label, select) };
}

/** A tick for each trait that can evolve. @param {Parameter} parameter
 * @param {(traits: string[]) => void} onChange */
export function genesField({ label, help, choices = [] }, onChange) {
  const boxes = choices.map((trait) =>
    make("input", { type: "checkbox", value: `${trait}`, ariaLabel: `${label} ${trait}` }),
  );
  const ticks = boxes.map((box) => make("label", { className: "tick" }, box, box.value));
  const element = make("div", { className: "trait genes", title: help }, ...ticks);
  // Off and on again would look like nothing, and forget all that had evolved.
  element.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  element.addEventListener("change", () =>
    onChange(boxes.filter((box) => box.checked).map((box) => box.value)),
  );
  const show = (/** @type {string[]} */ traits) => {
    for (const box of boxes) box.checked = traits.includes(box.value);
  };
  return { element, show };
}
