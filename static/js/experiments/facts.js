/** What the server wrote into the page, and the shapes of an experiment. */

import { embedded } from "../dom.js";

/**
 * @typedef {number | string} Value
 * @typedef {{label: string, values: Value[]}} Axis
 *
 * @typedef {object} Parameter a number has limits and a slider's range, and a choice its choices
 * @property {string} key
 * @property {string} label
 * @property {string} help
 * @property {Value} value
 * @property {[number, number]} [limits]
 * @property {[number, number]} [slider]
 * @property {Value[]} [choices]
 *
 * @typedef {object} Row
 * @property {number} index
 * @property {number} seed
 * @property {number} steps
 * @property {string} outcome
 * @property {number | null} period
 * @property {number | null} lag
 */

/** @type {{id: string | null, yours: boolean, parameters: Parameter[],
 *   plan: {axes: [string, Value[]][], runs: number, steps: number},
 *   outcomes: Record<string, {label: string, colour: string, alive: boolean}>,
 *   mostValues: number, mostRuns: number}} */
export const facts = embedded("facts");

/** @param {{values: Value[]}[]} axes */
export function settingsIn(axes) {
  return axes.reduce((product, axis) => product * axis.values.length, 1);
}

/** Such as "1,200 runs". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
