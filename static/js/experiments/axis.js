/** The fields for one side of the map: a parameter, and the values that it takes. */

import { Refusal } from "../api.js";
import { byId, make, setText } from "../dom.js";
import { facts } from "./facts.js";

/** @typedef {import("./facts.js").Parameter} Parameter
 * @typedef {import("./facts.js").Value} Value */

const USUAL_VALUES = 8;
const GROUPS = { food: "Food", senses: "Senses", evolution: "Evolution" };

export class AxisFields {
  /** @type {Parameter[]} */
  #parameters = [];
  #id;
  #select;
  #range;
  #isOptional;

  /** @param {string} id @param {boolean} isOptional */
  constructor(id, isOptional) {
    this.#id = id;
    this.#isOptional = isOptional;
    this.#select = byId(id, HTMLSelectElement);
    this.#range = ["from", "to", "by"].map((part) => byId(`${id}-${part}`, HTMLInputElement));
    this.#select.addEventListener("change", () => this.choose(this.key));
  }

  get key() {
    return this.#select.value;
  }

  get label() {
    return this.#parameter?.label ?? "";
  }

  /** @returns {Value[]} */
  get values() {
    if (this.#parameter?.choices) return this.#parameter.choices;
    const [from, to, by] = this.#range.map((input) => input.valueAsNumber);
    const [length, whole] = [Math.floor(tidy((to - from) / by)) + 1, this.#parameter?.whole];
    if (!((whole ? by >= 1 : by > 0) && length >= 1)) {
      const steps = whole ? "of 1 or more" : "above 0";
      throw new Refusal(`${this.label} needs a range from low to high, in steps ${steps}.`);
    }
    if (length > facts.mostValues)
      throw new Refusal(
        `${this.label} has room for ${facts.mostValues} values. Take larger steps.`,
      );
    return Array.from({ length }, (_, n) => tidy(from + n * by));
  }

  /** As it stands in the fields, sound or not. */
  get typed() {
    return { key: this.key, range: this.#range.map((input) => input.value) };
  }

  set typed({ key, range }) {
    this.choose(key);
    for (const [n, input] of this.#range.entries()) input.value = range[n];
  }

  get #parameter() {
    return this.#parameters.find((each) => each.key === this.key);
  }

  /** What is chosen stays, if it has an effect in the new ocean too.
   * @param {Parameter[]} parameters */
  offer(parameters) {
    const [key, before] = [this.key, this.#parameters];
    /** @param {string} [group] */
    const optionsOf = (group) =>
      parameters
        .filter((each) => each.group === group)
        .map(({ key, label }) => new Option(label, key));
    const options = optionsOf();
    const groups = Object.entries(GROUPS).map(([group, label]) =>
      make("optgroup", { label }, ...optionsOf(group)),
    );
    if (this.#isOptional) options.unshift(make("option", { value: "" }, "Nothing else"));
    this.#parameters = parameters;
    this.#select.replaceChildren(...options, ...groups);
    const wasIdle = before.find((each) => each.key === key)?.idle;
    if (!parameters.some((each) => each.key === key && (wasIdle || !each.idle))) {
      return this.choose(key && !this.#isOptional ? likeliest(parameters) : options[0].value);
    }
    this.#select.value = key;
    this.#explain();
  }

  /** @param {string} key @param {Value[]} [values] by default, some on both sides of its own */
  choose(key, values) {
    this.#select.value = key;
    const parameter = this.#parameter;
    const range = parameter?.limits && (values ? rangeOf(values) : rangeAround(parameter));
    byId(`${this.#id}-range`).hidden = !range;
    for (const [n, input] of this.#range.entries()) {
      input.disabled = !range;
      input.value = String(range?.[n] ?? "");
      input.step = parameter?.whole ? "1" : "any";
      input.min = parameter?.whole ? "1" : "0";
      if (n < 2) [input.min, input.max] = (parameter?.limits ?? ["", ""]).map(String);
    }
    this.#explain();
  }

  #explain() {
    const parameter = this.#parameter;
    const idle = parameter?.idle ? ` It has no effect ${parameter.idle}.` : "";
    const help = parameter ? `${parameter.help} This ocean has ${parameter.value}.${idle}` : "";
    setText(byId(`${this.#id}-help`), help);
  }
}

/** Choose what to vary: a model's first trait, or else the plankton's, if there is any.
 * @param {Parameter[]} parameters */
function likeliest(parameters) {
  const keys = parameters.map(({ key }) => key);
  const ofTheModel = keys.find((key) => {
    const [owner, trait] = key.split(".");
    return trait && owner !== "plankton" && !keys.includes(`${owner}.count`); // not a species
  });
  const regrowth = parameters.findLast(({ key, value }) => key.endsWith(".regrow_after") && value);
  return ofTheModel ?? regrowth?.key ?? keys[0];
}

/** So that 0.1 + 0.2 is 0.3. @param {number} number */
function tidy(number) {
  return Number(number.toFixed(9));
}

/** @param {Value[]} values */
function rangeOf(values) {
  const [first, second = first + 1] = values.map(Number);
  return [first, Number(values.at(-1)), tidy(second - first)];
}

/** Evenly spaced, and passing through the ocean's own value. @param {Parameter} parameter */
function rangeAround({ key, value, whole, slider = [0, 0], limits = [0, 0] }) {
  if (!whole) return [...slider, tidy((slider[1] - slider[0]) / 10)];
  const own = Number(value);
  const isSide = key === "width" || key === "height"; // whatever is in the ocean must still fit
  const by = Math.max(1, Math.round((Math.abs(own) || slider[1] / 4) / 4));
  const below = isSide ? 1 : Math.min(4, Math.floor((own - limits[0]) / by));
  const from = Math.max(limits[0], own - below * by);
  return [from, Math.min(limits[1], from + (USUAL_VALUES - 1) * by), by];
}
