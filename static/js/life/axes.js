/** Mirror axes and a centre, drawn on the board. */

import { token } from "../theme.js";

/** @type {Record<string, [number, number]>} */
export const DIRECTIONS = {
  horizontal: [1, 0],
  vertical: [0, 1],
  diagonal: [1, 1],
  antidiagonal: [1, -1],
  "hexagonal-0": [1, 0],
  "hexagonal-30": [1.155, 0.577],
  "hexagonal-60": [1, 1],
  "hexagonal-90": [0.577, 1.155],
  "hexagonal-120": [0, 1],
  "hexagonal-150": [-0.577, 0.577],
};

/**
 * @param {import("../world/stage.js").Stage} stage
 * @param {import("../world/geometry.js").Cell} centre in half cells
 * @param {string[]} axes
 * @param {number} reach from the centre, in device pixels
 * @param {number[]} beyond the centre, in fractions of a half cell
 */
export function drawAxes(stage, centre, axes, reach, beyond = [0, 0]) {
  const { context, cellSize } = stage;
  const [left, top] = stage.corner({ x: centre.x >> 1n, y: centre.y >> 1n });
  const x = left + ((Number(centre.x & 1n) + beyond[0]) * cellSize) / 2;
  const y = top + ((Number(centre.y & 1n) + beyond[1]) * cellSize) / 2;
  context.strokeStyle = context.fillStyle = token("guide");
  context.lineWidth = 1.5 * devicePixelRatio;
  context.setLineDash([7 * devicePixelRatio, 5 * devicePixelRatio]);
  context.beginPath();
  for (const [dx, dy] of axes.map((axis) => DIRECTIONS[axis])) {
    context.moveTo(x - dx * reach, y - dy * reach);
    context.lineTo(x + dx * reach, y + dy * reach);
  }
  context.stroke();
  context.beginPath();
  context.arc(x, y, 4 * devicePixelRatio, 0, 2 * Math.PI);
  context.fill();
}
