/** What a tile can show: each outcome's share, or the mean of a number of its runs. */

import { grouped, make, swatch } from "../dom.js";
import { mayHideALoss, paintOf } from "./endings.js";
import { counted, facts } from "./facts.js";

/**
 * @typedef {import("./facts.js").Row} Row
 * @typedef {{background: string, text: string, words: string}} Look
 * @typedef {{look: (rows: Row[]) => Look, legend: Node[]}} Measure
 * @typedef {{read: (row: Row) => number | null, title: string, none: string, unit: string}} Quantity
 */

// From light to dark, so that it reads without its hues too.
const RAMP = ["#f4ecb0", "#7fcdbb", "#2c8fbf", "#273b8f"];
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
  const { label = "", late = false } = facts.measures.find((each) => each.key === key) ?? {};
  const isDeath = key.endsWith("_extinct_at");
  const isOld = rows.some((row) => (isDeath ? row.unrecorded.length : !(key in row.numbers)));
  const none = isOld ? "an earlier Tidelife did not record it" : `no run had one`;
  const title = `${label}${late ? ", in the second half of a run" : ""}`;
  return (
    QUANTITIES[key] ?? {
      read: (row) => row.numbers[key] ?? null,
      title,
      none: isDeath && !isOld ? "it died out in no run" : none,
      unit: "",
    }
  );
}

/** @param {Row[]} rows @param {Quantity} quantity */
export function numbersOf(rows, { read }) {
  return rows.map(read).filter((number) => number !== null);
}

/** @param {number[]} numbers */
export function meanOf(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

/** A count is whole, and a share has three figures. @param {number} number */
export function figure(number) {
  return grouped(number >= 10 ? Math.round(number) : Number(number.toPrecision(3)));
}

/** @param {Row} row */
function survivalOf(row) {
  return row.missing_groups.length ? null : row.steps;
}

/** Stripes, as wide as each outcome's share of the runs so far.
 * @param {Row[]} rows */
function shares(rows) {
  const [layers, words] = /** @type {string[][]} */ ([[], []]);
  let edge = 0;
  for (const [name, { label }] of LOOKS) {
    const count = rows.filter((row) => row.look === name).length;
    if (!count) continue;
    edge += (100 * count) / rows.length;
    layers.push(`${paintOf(name)} left / ${edge}% 100% no-repeat`); // under the ones before
    words.push(`${label.toLowerCase()} in ${counted(count, "run")}`);
  }
  return {
    background: layers.join() || "none",
    text: "",
    words: words.join(", ") || "no runs yet",
  };
}

/** The usual looks, and any other that occurs. @param {Row[]} rows */
function legendOf(rows) {
  const seen = new Set(rows.map((row) => row.look));
  const listed = LOOKS.filter(([name, { rare }]) => !rare || seen.has(name));
  const alive = rows.some(mayHideALoss) ? "Both groups lasted" : "Alive";
  const titles = { alive, dead: "Collapsed", absent: "From the start" };
  return Object.entries(titles).flatMap(([kind, title]) => {
    const looks = listed.filter(([, look]) => look.kind === kind);
    const spans = looks.map(([name, { label }]) => make("span", {}, swatch(paintOf(name)), label));
    return spans.length ? [make("p", {}, make("strong", {}, title), ...spans)] : [];
  });
}

/** @param {Row[][]} tiles @param {Quantity} quantity @returns {Measure} */
export function averages(tiles, quantity) {
  const { title, unit, none: wordsForNone } = quantity;
  const means = tiles.map((rows) => meanOf(numbersOf(rows, quantity))).filter(Number.isFinite);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  /** @param {Row[]} rows */
  const look = (rows) => {
    const mean = meanOf(numbersOf(rows, quantity));
    const words = rows.length ? wordsForNone : "no runs yet";
    if (Number.isNaN(mean)) return { background: "none", text: "", words };
    const background = shade(high > low ? (mean - low) / (high - low) : 1);
    return { background, text: figure(mean), words: figure(mean) + unit };
  };
  const scale = means.length ? [make("span", {}, figure(low), ramp(), figure(high))] : [];
  const none = make(
    "span",
    {},
    swatch("var(--raised)"),
    `Blank: ${wordsForNone}${tiles.every((rows) => rows.length) ? "" : " yet"}`,
  );
  const blank = means.length < tiles.length ? [none] : [];
  return { look, legend: [make("p", {}, make("strong", {}, title), ...scale, ...blank)] };
}

/** @param {number} share from 0 to 1 */
function shade(share) {
  const along = share * (RAMP.length - 1);
  const stop = Math.min(Math.floor(along), RAMP.length - 2);
  return `color-mix(in srgb, ${RAMP[stop]}, ${RAMP[stop + 1]} ${100 * (along - stop)}%)`;
}

function ramp() {
  const bar = swatch(`linear-gradient(90deg, ${RAMP})`);
  bar.classList.add("ramp");
  return bar;
}
