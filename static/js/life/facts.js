/** What the server declares about Life, and the arithmetic of its eight turns and flips. */

import { embedded } from "../dom.js";

/** @typedef {[number, number, number, number]} Matrix where (1, 0) and (0, 1) go */

/**
 * @type {{
 *   orientations: Record<string, Matrix>,
 *   axes: Record<string, string>,
 *   groups: Record<string, string[]>,
 *   edgeLetters: Record<string, string>,
 *   longestPeriod: number,
 *   mostPaintedCells: number,
 *   longestStride: number,
 *   opacities: number[],
 *   warmth: number[],
 * }}
 */
export const facts = embedded("facts");

/** The orientation that is one and then another. @param {string} first @param {string} second */
export function composed(first, second) {
  const [[a, b, c, d], [e, f, g, h]] = [facts.orientations[first], facts.orientations[second]];
  const product = [a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h];
  const matches = (/** @type {string} */ name) =>
    facts.orientations[name].every((entry, index) => entry === product[index]);
  return Object.keys(facts.orientations).find(matches) ?? first;
}

/** @param {{width: bigint, height: bigint}} size @param {string} orientation */
export function turnedSize({ width, height }, orientation) {
  return facts.orientations[orientation][0] ? { width, height } : { width: height, height: width };
}
