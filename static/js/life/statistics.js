/** The fold of Identify with the numbers of a figure that repeats, and its rotor and stator. */

import { grouped, make } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { drawingOf } from "./object-picture.js";

/**
 * @typedef {object} Statistics
 * @property {number} heat
 * @property {number | null} volatility
 * @property {number | null} mod
 * @property {number | null} rotor
 * @property {number | null} stator
 * @property {number[]} population the least and the most
 * @property {string[]} boundingBox
 * @property {string[] | null} ruleRange
 * @property {{rotor: number[][], stator: number[][]} | null} picture
 *
 * @typedef {[term: string, value: Node | string | null, meaning?: string]} Fact
 */

const IS_OPEN = "statistics-open";
const twoDecimals = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

/** Facts without a value are left out. @param {Fact[]} facts */
export function factList(facts) {
  const entries = facts.flatMap(([term, value, meaning]) => {
    const hint = meaning ? [make("small", {}, meaning)] : [];
    return value ? [make("dt", {}, term), make("dd", {}, value, ...hint)] : [];
  });
  return make("dl", { className: "facts" }, ...entries);
}

/** It stays open, or shut, from one answer to the next.
 * @param {Statistics} statistics @param {boolean} isOnceSettled @param {boolean} isHexagonal */
export function statisticsFold(statistics, isOnceSettled, isHexagonal) {
  const fold = make(
    "details",
    { className: "statistics", open: Boolean(recalled(IS_OPEN)) },
    make("summary", {}, isOnceSettled ? "Its numbers, once settled" : "Its numbers"),
    ...(statistics.picture ? [rotorAndStator(statistics, statistics.picture, isHexagonal)] : []),
    factList(factsOf(statistics)),
  );
  fold.addEventListener("toggle", () => remember(IS_OPEN, fold.open));
  return fold;
}

/** @param {Statistics} statistics @returns {Fact[]} */
function factsOf({ heat, volatility, mod, population, boundingBox, ruleRange }) {
  const rules = ruleRange?.map((rule) => make("code", {}, rule));
  return [
    ["Population", [...new Set(population)].map(grouped).join(" to ")],
    ["Bounding box", boundingBox.map(grouped).join(" × ")],
    ["Heat", twoDecimals.format(heat), "cells that change in a generation, on average"],
    [
      "Volatility",
      volatility === null ? null : twoDecimals.format(volatility),
      "the share of its cells that change",
    ],
    [
      "Mod",
      mod === null ? null : grouped(mod),
      "generations until its shape is back, perhaps turned or flipped",
    ],
    [
      "Rule range",
      rules ? make("span", {}, rules[0], " to ", rules[1]) : null,
      "it runs the same in all these rules",
    ],
  ];
}

/** @param {Statistics} statistics @param {Record<string, number[][]>} picture
 * @param {boolean} isHexagonal */
function rotorAndStator({ rotor, stator }, picture, isHexagonal) {
  const drawing = drawingOf(picture, isHexagonal);
  drawing.setAttribute("role", "img");
  drawing.setAttribute("aria-label", "The rotor and the stator");
  /** @param {string} part @param {string} words */
  const key = (part, words) =>
    make("div", {}, make("span", { className: `swatch ${part}` }), words);
  const keys = [
    key("rotor", `Rotor, which changes: ${grouped(rotor ?? 0)}`),
    key("stator", `Stator, always alive: ${grouped(stator ?? 0)}`),
  ];
  return make("figure", {}, drawing, make("figcaption", {}, ...keys));
}
