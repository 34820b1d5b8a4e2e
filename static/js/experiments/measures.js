/** What a tile can show: each outcome's share, or the mean of a number of its runs. */

import { counted, grouped } from "../dom.js";
import { channelsOf } from "../theme.js";
import { mayHideALoss, stripeOf } from "./endings.js";
import { facts } from "./facts.js";

/**
 * @typedef {import("./facts.js").Row} Row
 * @typedef {{colour: string, isHatched?: boolean, end: number}} Stripe up to a share of the width
 * @typedef {{stripes: Stripe[], text: string, words: string}} Look
 * @typedef {{title: string, entries: {before?: string, stripes: Stripe[], label: string}[]}} Group
 * @typedef {{look: (rows: Row[]) => Look, legend: Group[]}} Measure
 * @typedef {(row: Row) => number | null} Read
 * @typedef {{read: Read, cutShort?: Read, title: string, none: string, unit: string}} Quantity
 *   `cutShort` reads the runs that collapsed, if their numbers cannot be set beside the others'
 */

// From light to dark, so that it reads without its hues too.
const RAMP = ["#f4ecb0", "#7fcdbb", "#2c8fbf", "#273b8f"];
const STRIPES_OF_THE_RAMP = 25;
const LOOKS = Object.entries(facts.looks);

/** @type {Record<string, Quantity>} */
const QUANTITIES = {
  period: {
    read: (row) => row.period,
    title: "Mean period, in steps",
    none: "no run oscillated",
    unit: " steps",
  },
  survival: {
    read: survivalOf,
    title: "Mean steps that both groups lasted",
    none: "no run had both groups",
    unit: " steps",
  },
};

/** @param {Row[][]} tiles the rows of each @returns {Measure} */
export function outcomes(tiles) {
  return { look: shares, legend: legendOf(tiles.flat()) };
}

/** @param {string} key a name of QUANTITIES, or a column @param {Row[]} rows @returns {Quantity} */
export function quantityOf(key, rows) {
  const {
    label = "",
    late = false,
    otherwise = null,
  } = facts.measures.find((each) => each.key === key) ?? {};
  const isDeath = key.endsWith("_extinct_at");
  const isLacking = (/** @type {Row} */ row) => otherwise === null && !(key in row.numbers);
  const isOld = rows.some((row) => (isDeath ? row.unrecorded.length : isLacking(row)));
  const none = isDeath ? "it died out in no run" : late ? "no run lasted" : "no run had one";
  const read = (/** @type {Row} */ row) => row.numbers[key] ?? otherwise;
  const isCutShort = (/** @type {Row} */ row) => late && row.outcome.endsWith("-extinct");
  return (
    QUANTITIES[key] ?? {
      read: (row) => (isCutShort(row) ? null : read(row)),
      cutShort: (row) => (isCutShort(row) ? read(row) : null),
      title: `${label}${late ? ", in the second half of the runs that lasted" : ""}`,
      none: isOld ? "not recorded" : none,
      unit: "",
    }
  );
}

/** @param {Row[]} rows @param {Read} read */
export function numbersOf(rows, read = () => null) {
  return rows.map(read).filter((number) => number !== null);
}

/** @param {number[]} numbers */
export function meanOf(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

/** A count is whole, and a share has three figures. @param {number} number */
export function figure(number) {
  return grouped(Math.abs(number) >= 10 ? Math.round(number) : Number(number.toPrecision(3)));
}

/** @param {Row} row */
function survivalOf(row) {
  return row.missing_groups.length ? null : row.steps;
}

/** Stripes, as wide as each outcome's share of the runs so far.
 * @param {Row[]} rows */
function shares(rows) {
  const [stripes, words] = /** @type {[Stripe[], string[]]} */ ([[], []]);
  let edge = 0;
  for (const [name, { label }] of LOOKS) {
    const count = rows.filter((row) => row.look === name).length;
    if (!count) continue;
    edge += count;
    stripes.push(stripeOf(name, edge / rows.length));
    words.push(`${label.toLowerCase()} in ${counted(count, "run")}`);
  }
  return { stripes, text: "", words: words.join(", ") || "no runs yet" };
}

/** The usual looks, and any other that occurs. @param {Row[]} rows */
export function outcomesListed(rows) {
  const seen = new Set(rows.map((row) => row.look));
  return LOOKS.filter(([name, { rare }]) => !rare || seen.has(name));
}

/** @param {Row[]} rows */
function legendOf(rows) {
  const listed = outcomesListed(rows);
  const alive = rows.some(mayHideALoss) ? "Both groups lasted" : "Alive";
  const titles = {
    alive,
    reduced: "Lasted with a loss",
    dead: "Collapsed",
    absent: "From the start",
  };
  return Object.entries(titles).flatMap(([kind, title]) => {
    const looks = listed.filter(([, look]) => look.kind === kind);
    const entries = looks.map(([name, { label }]) => ({ stripes: [stripeOf(name)], label }));
    return entries.length ? [{ title, entries }] : [];
  });
}

/** @param {Row[][]} tiles @param {Quantity} quantity @returns {Measure} */
export function averages(tiles, quantity) {
  const { title, unit, none: wordsForNone } = quantity;
  const means = tiles.map((rows) => meanOf(numbersOf(rows, quantity.read))).filter(Number.isFinite);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  /** @param {Row[]} rows */
  const look = (rows) => {
    const numbers = numbersOf(rows, quantity.read);
    const [mean, isPart] = [meanOf(numbers), numbers.length < rows.length];
    const words = rows.length ? wordsForNone : "no runs yet";
    if (Number.isNaN(mean)) return { stripes: [], text: "", words };
    const stripes = [{ colour: shade(high > low ? (mean - low) / (high - low) : 1), end: 1 }];
    const part = isPart ? `, in ${numbers.length} of ${counted(rows.length, "run")}` : "";
    const text = figure(mean) + (isPart && !unit ? ` (${numbers.length}/${rows.length})` : "");
    return { stripes, text, words: figure(mean) + unit + part };
  };
  const scale = means.length ? [{ before: figure(low), stripes: ramp(), label: figure(high) }] : [];
  const label = `Blank: ${wordsForNone}${tiles.every((rows) => rows.length) ? "" : " yet"}`;
  const blank = means.length < tiles.length ? [{ stripes: [], label }] : [];
  return { look, legend: [{ title, entries: [...scale, ...blank] }] };
}

/** @param {number} share from 0 to 1 */
function shade(share) {
  const along = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  const [from, to] = [RAMP[stop], RAMP[stop + 1]].map(channelsOf);
  return `rgb(${from.map((value, nth) => Math.round(value + (along - stop) * (to[nth] - value)))})`;
}

/** @returns {Stripe[]} */
function ramp() {
  return Array.from({ length: STRIPES_OF_THE_RAMP }, (_, nth) => {
    return { colour: shade(nth / (STRIPES_OF_THE_RAMP - 1)), end: (nth + 1) / STRIPES_OF_THE_RAMP };
  });
}
