/** Rectangles that lie across the edge of a torus. */

/** @import { Rect } from "../world/geometry.js" */

/** Give the copies of a rectangle that reach onto the torus: one, two or four.
 * @param {Rect} rect @param {Rect} torus @returns {Rect[]} */
export function copiesOn(rect, torus) {
  const xs = wrapped(rect.x, rect.width, torus.x, torus.width);
  const ys = wrapped(rect.y, rect.height, torus.y, torus.height);
  return xs.flatMap((x) => ys.map((y) => ({ ...rect, x, y })));
}

/** @param {bigint} start @param {bigint} length @param {bigint} first @param {bigint} round */
function wrapped(start, length, first, round) {
  const inside = first + ((((start - first) % round) + round) % round);
  return inside + length > first + round ? [inside, inside - round] : [inside];
}
