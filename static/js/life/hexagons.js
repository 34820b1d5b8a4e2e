/** Cells as hexagons. Their corners are given on the square grid, which the stage then shears. */

import { byId } from "../dom.js";

/** From the middle of a cell, in thirds of a cell, clockwise from the top. */
const CORNERS = [
  [-1, -2],
  [1, -1],
  [2, 1],
  [1, 2],
  [-1, 1],
  [-2, -1],
];

/** The turns and flips of the square grid that keep hexagons together. */
export const HEXAGONAL_ORIENTATIONS = ["HALF_TURN", "TRANSPOSE", "ANTI_TRANSPOSE"];

/** What stands in for each of the others. @type {Record<string, string>} */
const STAND_INS = {
  TURN_RIGHT: "HALF_TURN",
  FLIP_X: "TRANSPOSE",
  FLIP_Y: "ANTI_TRANSPOSE",
};

/**
 * Add a cell's outline, or only some of its sides, to a path.
 * @param {CanvasPath} path @param {number} left @param {number} top @param {number} size
 */
export function traceHexagon(path, left, top, size, sides = CORNERS.length) {
  for (let corner = 0; corner <= sides; corner++) {
    const [dx, dy] = CORNERS[corner % CORNERS.length];
    const [x, y] = [left + size * (0.5 + dx / 3), top + size * (0.5 + dy / 3)];
    if (corner) path.lineTo(x, y);
    else path.moveTo(x, y);
  }
}

/** @param {string} orientation @param {{isHexagonal: boolean}} camera */
export function onTheGrid(orientation, { isHexagonal }) {
  return (isHexagonal && STAND_INS[orientation]) || orientation;
}

/** The name and key of each button, and its name among hexagons. */
const BUTTONS = {
  turn: ["Rotate", "R", "Turn half round"],
  "flip-x": ["Flip left to right", "X", "Flip about one diagonal"],
  "flip-y": ["Flip top to bottom", "Y", "Flip about the other diagonal"],
};

/** @param {boolean} isHexagonal */
export function nameTurnsAndFlips(isHexagonal) {
  for (const [id, [square, key, hexagonal]] of Object.entries(BUTTONS)) {
    const ariaLabel = isHexagonal ? hexagonal : square;
    for (const bar of ["selection", "ghost", ...(id === "turn" ? [] : ["more"])]) {
      Object.assign(byId(`${bar}-${id}`), { ariaLabel, title: `${ariaLabel} (${key})` });
    }
  }
}
