/** What the server declares about the Ocean, and questions about an ocean's settings. */

import { embedded } from "../dom.js";

/** @import { Link, Parameter, Setup, Species } from "./frame.js" */

/** @type {{stock: Species[], spareColours: string[], shades: string[],
 *   tint: {levels: number, strongest: number}, mostSpecies: number, seed: Parameter,
 *   firstCode: string, mostLetters: number, fewestStepsForVerdict: number,
 *   speeds: {firstSight: number, usual: number}}} */
export const facts = embedded("facts");

/** Hear of the species whenever one comes, goes, or changes its name, its looks or its class, and
 * whenever the ocean's own class changes.
 * @param {Link} link @param {(species: Species[]) => void} listener */
export function onSpecies(link, listener) {
  let known = "";
  link.onSetup(({ species, ownOcean }) => {
    const looks = JSON.stringify([
      species.map((s) => [s.name, s.label, s.base, s.colour, s.code, s.python?.hash]),
      ownOcean,
    ]);
    if (looks !== known) listener(species);
    known = looks;
  });
}

/** The traits that have sliders. @param {Species} species */
export function numericTraits({ parameters }) {
  return Object.entries(parameters).filter(([, { kind, live }]) => live && kind === "number");
}

/** From its being off, for one that is off by default. @param {Parameter} parameter */
export function isChanged({ key, value }) {
  const stock = facts.stock.find(({ isCreature }) => isCreature)?.parameters[key.split(".")[1]];
  return String(value) !== String(stock?.default ?? 0);
}

/** @param {Setup} setup */
export function planktonOf({ settings }) {
  return /** @type {Parameter} */ (settings.find(({ group }) => group === "food"));
}

/** Tell the type checker that a parameter's kind is "number". @param {Parameter} parameter */
export function asNumeric(parameter) {
  return /** @type {import("./frame.js").Numeric} */ (parameter);
}

/** The fields of an ocean's class. @param {Setup} setup */
export function fieldsOf({ ownOcean }) {
  return ownOcean?.fields ?? [];
}

/** Spell a declared name for people: "Mean size" for mean_size. @param {string} name */
export function wordsOf(name) {
  const words = name.replaceAll("_", " ").trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
