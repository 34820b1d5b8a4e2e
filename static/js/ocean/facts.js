/** What is declared in Python, and the shapes in which an ocean's settings arrive. */

import { embedded } from "../dom.js";

/**
 * @typedef {object} Parameter
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {"number" | "choice" | "names" | "genes" | "symbol" | "colour"} kind
 * @property {boolean} live or else a change needs a new ocean
 * @property {any} value
 * @property {any} default
 * @property {[number, number]} limits
 * @property {[number, number]} slider
 * @property {boolean} whole or else a number may have decimals
 * @property {(string | number)[]} choices
 * @property {string} [group] if it is off by default, and folded away
 * @property {string | null} idle words to follow "It has no effect", if that is so
 */
/**
 * @typedef {object} Species
 * @property {string} name
 * @property {string} label
 * @property {string} spoken its label within a sentence
 * @property {string} base the stock species whose rules it follows
 * @property {string} colour
 * @property {number} code on the map
 * @property {boolean} isCreature
 * @property {boolean} isHunter
 * @property {{file: string, hash: string} | null} python its class, if it is written in Python
 * @property {Caution[]} cautions those that can hold for its kind
 * @property {Record<string, Parameter>} parameters by trait
 */
/**
 * @typedef {object} Caution It holds when the trait `least` is at most each of `others`.
 * @property {string} trait the one to change
 * @property {string} least
 * @property {string[]} others
 * @property {string} unless a trait that, when it is on, makes it beside the point
 * @property {string} words they follow the species' label
 */
/**
 * @typedef {object} Setup
 * @property {string | null} title
 * @property {string | null} notes
 * @property {number} seed
 * @property {number} width
 * @property {number} height
 * @property {string} edges
 * @property {boolean} painted
 * @property {number} edition goes up whenever another ocean takes the place of this one
 * @property {Parameter[]} settings
 * @property {Species[]} species
 * @property {Species[]} absentClasses those of the server's files that it does not have
 * @property {Record<string, string>} lacksOfFood a sentence for each such diet, by its key
 * @property {number | null} planktonColumn
 * @property {Record<string, number>} startingNumbers the size and counts that it began with, by key
 * @property {import("../world/chart.js").Mark[]} marks
 * @property {import("./lines.js").SpeciesLine[]} lines
 * @property {string[]} losses who died out and when, and who is absent
 * @property {boolean} hasBothGroups alive: prey and predators
 */

/** @type {{stock: Species[], spareColours: string[], shades: string[],
 *   mostSpecies: number, seed: Parameter}} */
export const facts = embedded("facts");

/** Hear of the species whenever one comes, goes, or changes its name, its looks or its class.
 * @param {import("../world/link.js").Link} link @param {(species: Species[]) => void} listener */
export function onSpecies(link, listener) {
  let known = "";
  link.onSetup((/** @type {Setup} */ { species }) => {
    const looks = JSON.stringify(
      species.map((s) => [s.name, s.label, s.base, s.colour, s.code, s.python?.hash]),
    );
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
