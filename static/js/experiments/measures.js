/** What a tile can show: each outcome's share, the period, or how long both groups lasted. */

import { grouped, make, swatch } from "../dom.js";
import { facts } from "./facts.js";

/**
 * @typedef {import("./facts.js").Row} Row
 * @typedef {{background: string, text: string, words: string}} Look
 * @typedef {{look: (rows: Row[]) => Look, legend: Node[]}} Measure
 */

// From light to dark, so that it reads without its hues too.
const RAMP = ["#f4ecb0", "#7fcdbb", "#2c8fbf", "#273b8f"];
const OUTCOMES = Object.entries(facts.outcomes);

/** Each is given the rows of every tile. @type {Record<string, (tiles: Row[][]) => Measure>} */
export const MEASURES = {
  outcome: () => ({ look: shares, legend: [key("Alive", true), key("Collapsed", false)] }),
  period: (tiles) =>
    averages(tiles, (row) => row.period, "Mean period, in steps", "no run oscillated"),
  survival: (tiles) =>
    averages(tiles, (row) => row.steps, "Mean steps that both groups lasted", "no runs yet"),
};

/** Stripes, as wide as each outcome's share of the runs so far.
 * @param {Row[]} rows */
function shares(rows) {
  const [stops, words] = /** @type {string[][]} */ ([[], []]);
  let edge = 0;
  for (const [outcome, { label, colour }] of OUTCOMES) {
    const count = rows.filter((row) => row.outcome === outcome).length;
    if (!count) continue;
    const end = edge + (100 * count) / rows.length;
    stops.push(`${colour} ${edge}% ${end}%`);
    words.push(`${count} ${label.toLowerCase()}`);
    edge = end;
  }
  const background = rows.length ? `linear-gradient(90deg, ${stops})` : "none";
  return { background, text: "", words: words.join(", ") || "no runs yet" };
}

/** @param {string} title @param {boolean} isAlive */
function key(title, isAlive) {
  const entries = OUTCOMES.filter(([, { alive }]) => alive === isAlive);
  const spans = entries.map(([, { label, colour }]) => make("span", {}, swatch(colour), label));
  return make("p", {}, make("strong", {}, title), ...spans);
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
    if (Number.isNaN(mean)) return { background: "none", text: "", words: wordsForNone };
    const background = shade(high > low ? (mean - low) / (high - low) : 1);
    return { background, text: grouped(mean), words: `${grouped(mean)} steps` };
  };
  const scale = means.length ? [make("span", {}, grouped(low), ramp(), grouped(high))] : [];
  const none = make("span", {}, swatch("var(--raised)"), `Blank: ${wordsForNone}`);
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
