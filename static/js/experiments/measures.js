/** What a tile can show: each outcome's share, the period, or how long both groups lasted. */

import { grouped, make, swatch } from "../dom.js";
import { mayHideALoss, paintOf } from "./endings.js";
import { counted, facts } from "./facts.js";

/**
 * @typedef {import("./facts.js").Row} Row
 * @typedef {{background: string, text: string, words: string}} Look
 * @typedef {{look: (rows: Row[]) => Look, legend: Node[]}} Measure
 */

// From light to dark, so that it reads without its hues too.
const RAMP = ["#f4ecb0", "#7fcdbb", "#2c8fbf", "#273b8f"];
const LOOKS = Object.entries(facts.looks);

/** Each is given the rows of every tile. @type {Record<string, (tiles: Row[][]) => Measure>} */
export const MEASURES = {
  outcome: (tiles) => ({ look: shares, legend: legendOf(tiles.flat()) }),
  period: (tiles) =>
    averages(tiles, (row) => row.period, "Mean period, in steps", "no run oscillated"),
  survival: (tiles) =>
    averages(tiles, survivalOf, "Mean steps that both groups lasted", "no run had both groups"),
};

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

/** @param {Row[][]} tiles @param {(row: Row) => number | null} read
 * @param {string} title @param {string} wordsForNone @returns {Measure} */
function averages(tiles, read, title, wordsForNone) {
  /** @param {Row[]} rows */
  const meanOf = (rows) => {
    const numbers = rows.map(read).filter((number) => number !== null);
    return Math.round(numbers.reduce((sum, number) => sum + number, 0) / numbers.length);
  };
  const means = tiles.map(meanOf).filter(Number.isFinite);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  /** @param {Row[]} rows */
  const look = (rows) => {
    const mean = meanOf(rows);
    const words = rows.length ? wordsForNone : "no runs yet";
    if (Number.isNaN(mean)) return { background: "none", text: "", words };
    const background = shade(high > low ? (mean - low) / (high - low) : 1);
    return { background, text: grouped(mean), words: `${grouped(mean)} steps` };
  };
  const scale = means.length ? [make("span", {}, grouped(low), ramp(), grouped(high))] : [];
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
