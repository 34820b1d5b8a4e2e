/** One figure of the gallery: its cells on whole pixels, its mirrors, and its name. */

import { prefixed } from "../api.js";
import { make } from "../dom.js";
import { DIRECTIONS } from "../life/axes.js";
import { classNamed } from "./facts.js";

/**
 * @typedef {object} Figure
 * @property {string} apgcode
 * @property {string | null} name
 * @property {string} kind
 * @property {[number, number][]} cells
 * @property {string} symmetry
 * @property {string[]} mirrors
 * @property {[number, number]} centre in half cells, which is also its width and height
 */

const SIDE = 96; // pixels
const LARGEST_CELL = 14;
const OVERHANG = 7; // of an axis, beyond the figure

/** @param {Figure} figure */
export function tileOf(figure) {
  const { apgcode, name, kind, symmetry } = figure;
  const description = `${kind}, ${classNamed(symmetry)?.words} (${symmetry})`;
  const title = `${name ? `${name}, ` : ""}${apgcode}: ${description}`;
  return make(
    "a",
    { className: "tile", href: prefixed(`/life/apgcode/${apgcode}`), title, tabIndex: -1 },
    pictureOf(figure),
    name ? make("strong", {}, name) : make("code", {}, apgcode),
    make("small", { translate: false }, kind === "pseudo" ? `${symmetry} · pseudo` : symmetry),
  );
}

/** @param {Figure} figure */
function pictureOf({ cells, centre: [width, height], mirrors, symmetry }) {
  const cell = Math.min(LARGEST_CELL, Math.floor((SIDE - 2 * OVERHANG) / Math.max(width, height)));
  const [left, top] = [width, height].map((length) => (SIDE - length * cell) >> 1);
  /** @param {number[]} place */
  const square = ([x, y]) =>
    `M${left + x * cell} ${top + y * cell}h${cell - 1}v${cell - 1}h${1 - cell}z`;
  const box = Array.from({ length: width * height }, (_, n) => [n % width, Math.floor(n / width)]);
  const [reachX, reachY] = [(width * cell - 1) / 2, (height * cell - 1) / 2];
  const [x, y] = [left + reachX, top + reachY];
  const axes = mirrors.map((mirror) => {
    const [dx, dy] = DIRECTIONS[mirror];
    const [across, down] = [dx * (reachX + OVERHANG), dy * (reachY + OVERHANG)];
    return `M${x - across} ${y - down}L${x + across} ${y + down}`;
  });
  const picture = shape("svg", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  picture.append(
    shape("path", { class: "dead", d: box.map(square).join("") }),
    shape("path", { class: "alive", d: cells.map(square).join("") }),
    shape("path", { class: "axes", d: axes.join("") }),
  );
  const onlyTurns = symmetry !== "C1" && !mirrors.length;
  if (onlyTurns) picture.append(shape("circle", { class: "centre", cx: x, cy: y, r: 3.5 }));
  return picture;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}
