/** What the server has declared, and sums over its counts. */

import { embedded } from "../dom.js";

/**
 * @typedef {{name: string, family: string, words: string}} SymmetryClass
 * @typedef {Record<string, Record<string, number>>} Counts of one size, by kind and then class
 */

/** @type {{largest: number, largestWhole: number, largestSmall: number, pageLength: number,
 *   families: string[], classes: SymmetryClass[]}} */
export const facts = embedded("facts");

/** @param {string} name */
export function classNamed(name) {
  return facts.classes.find((each) => each.name === name);
}

/** @param {string} family or "" for all */
export function classesOf(family) {
  return facts.classes.filter((each) => !family || each.family === family);
}

/** @param {Counts} counts @param {{kind?: string, family?: string, symmetry?: string}} filters */
export function countOf(counts, { kind, family = "", symmetry }) {
  const names = symmetry ? [symmetry] : classesOf(family).map((each) => each.name);
  const kinds = kind ? [counts[kind]] : Object.values(counts);
  return kinds.flatMap((byClass) => names.map((name) => byClass[name])).reduce((a, b) => a + b);
}

/** Past some size only strict figures with a mirror are listed, so others have no count.
 * @param {number} cells @param {{kind?: string, family?: string, symmetry?: string}} filters */
export function isListed(cells, { kind, family, symmetry }) {
  const names = symmetry ? [symmetry] : classesOf(family ?? "").map(({ name }) => name);
  const hasMirror = names.some((name) => name.startsWith("D"));
  return cells <= facts.largestWhole || (hasMirror && kind !== "pseudo");
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
