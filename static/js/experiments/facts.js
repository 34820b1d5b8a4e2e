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
 * @property {string} [group] if it is off by default
 * @property {string | null} idle words to follow "It has no effect", if that is so
 * @property {boolean} [whole]
 * @property {Value[]} [choices]
 *
 * @typedef {object} Row
 * @property {number} index
 * @property {number} seed
 * @property {number} steps
 * @property {string} outcome
 * @property {string} look a key of `facts.looks`
 * @property {number | null} period
 * @property {number | null} lag
 * @property {Record<string, number>} extinct_at
 * @property {Record<string, number | null>} numbers by their columns
 * @property {string[]} absent species of which there were none from the start
 * @property {string[]} missing_groups likewise "prey" or "predators"
 * @property {string[]} unrecorded species whose fate an earlier Tidelife did not keep
 */

/** @type {{id: string | null, yours: boolean, parameters: Parameter[],
 *   plan: {axes: [string, Value[]][], runs: number, steps: number},
 *   looks: Record<string, {label: string, colour: string, kind: string, rare: boolean}>,
 *   measures: {key: string, group: string, label: string, late: boolean,
 *     otherwise: number | null}[],
 *   hatching: string, labels: Record<string, string>,
 *   mostValues: number, mostRuns: number}} */
export const facts = embedded("facts");

/** @param {{values: Value[]}[]} axes */
export function settingsIn(axes) {
  return axes.reduce((product, axis) => product * axis.values.length, 1);
}
