/** A small picture of an object, drawn from its apgcode, and its name beside it. */

import { make, shape } from "../dom.js";

const STRIP_HEIGHT = 5;
const SMALLEST_SIDE = 6; // cells, so that a block is not drawn huge
const LONGEST_CODE_DRAWN = 20_000;
const LONGEST_CODE_SHOWN = 60;

/** @param {string} apgcode */
export function pictureOf(apgcode, isHexagonal = false) {
  const body = /^x[spq]\d+_(.*)/.exec(apgcode)?.[1];
  if (!body || body.length > LONGEST_CODE_DRAWN) {
    const sign = apgcode.startsWith("yl") ? "∞" : "?";
    return make("span", { className: "object-picture", ariaHidden: "true" }, sign);
  }
  const drawing = drawingOf({ alive: cellsOf(body) }, isHexagonal);
  return make("span", { className: "object-picture", ariaHidden: "true" }, drawing);
}

/** Draw sets of cells in a square, each as a path with its key for a class.
 * @param {Record<string, number[][]>} sets @param {boolean} isHexagonal */
export function drawingOf(sets, isHexagonal) {
  const outline = isHexagonal ? "m.45-.05l.48.27v.56l-.48.27l-.48-.27v-.56z" : "h.9v.9h-.9z";
  const placed = Object.values(sets).map((cells) => (isHexagonal ? sheared(cells) : cells));
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = placed.flat().map((cell) => cell[axis]);
    return [Math.min(...places), 1 + Math.max(...places) - Math.min(...places)];
  });
  const side = Math.max(width, height, SMALLEST_SIDE);
  const paths = Object.keys(sets).map((name, n) => {
    const d = placed[n].map(([x, y]) => `M${x + 0.05} ${y + 0.05}${outline}`).join("");
    return shape("path", { class: name, d });
  });
  const viewBox = [left + (width - side) / 2, top + (height - side) / 2, side, side].join(" ");
  return shape("svg", { viewBox }, ...paths);
}

/** @param {{apgcode: string, name: string | null}} object */
export function titleOf({ apgcode, name }) {
  const isLong = apgcode.length > LONGEST_CODE_SHOWN;
  const code = make("code", {}, isLong ? `${apgcode.slice(0, LONGEST_CODE_SHOWN)}…` : apgcode);
  return make(
    "span",
    { className: "object-title" },
    make("strong", {}, name ?? kindOf(apgcode)),
    code,
  );
}

/** What an object without a name is. @param {string} apgcode */
export function kindOf(apgcode) {
  const [, kind, number] = /^(?:x|ov_|y)([spql])(\d+)/.exec(apgcode) ?? [];
  if (kind === "s") return `Still life of ${number} ${number === "1" ? "cell" : "cells"}`;
  const noun = { p: "Oscillator", q: "Spaceship", l: "Steady growth" }[kind];
  return noun ? `${noun} of period ${number}` : apgcode;
}

/** @param {number[][]} cells */
function sheared(cells) {
  return cells.map(([x, y]) => [x - y / 2, (y * Math.sqrt(3)) / 2]);
}

/** @param {string} body */
function cellsOf(body) {
  const cells = [];
  let [x, top] = [0, 0];
  for (const token of body.match(/y.|./g) ?? []) {
    if (token === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (token === "w" || token === "x") x += token === "w" ? 2 : 3;
    else if (token[0] === "y") x += 4 + Number.parseInt(token[1], 36);
    else {
      for (let row = 0; row < STRIP_HEIGHT; row++) {
        if ((Number.parseInt(token, 36) >> row) & 1) cells.push([x, top + row]);
      }
      x++;
    }
  }
  return cells;
}
