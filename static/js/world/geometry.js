/** Cells and rectangles. Coordinates are BigInts, since a board has no end. */

/** @typedef {{x: bigint, y: bigint}} Cell */
/** @typedef {{x: bigint, y: bigint, width: bigint, height: bigint}} Rect */
/** @typedef {{x: string, y: string, width: string, height: string}} RectJson */
/** @typedef {{x: number, y: number}} Point on the canvas, in CSS pixels */

export const ONE_CELL = { width: 1n, height: 1n };

/** @param {Record<string, string | number> | null} json @returns {Rect | null} */
export function rectFrom(json) {
  if (!json) return null;
  const [x, y, width, height] = [json.x, json.y, json.width, json.height].map(BigInt);
  return { x, y, width, height };
}

/** @param {bigint} number */
const abs = (number) => (number < 0n ? -number : number);

/** The rectangle with these two cells at its corners.
 * @param {Cell} a @param {Cell} b @returns {Rect} */
export function spanning(a, b) {
  const [x, y] = [a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y];
  return { x, y, width: abs(a.x - b.x) + 1n, height: abs(a.y - b.y) + 1n };
}

/** @param {Rect} rect @param {Cell} cell */
export function holds({ x, y, width, height }, cell) {
  return x <= cell.x && cell.x < x + width && y <= cell.y && cell.y < y + height;
}

/** @param {Rect} rect @returns {Cell} */
export function middle({ x, y, width, height }) {
  return { x: x + width / 2n, y: y + height / 2n };
}

/** @param {Cell} a @param {Cell} b */
export function same(a, b) {
  return a.x === b.x && a.y === b.y;
}

/** The cells from one to another, with no gaps. @param {Cell} from @param {Cell} to */
export function line(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: from.x + BigInt(Math.round((dx * step) / steps)),
    y: from.y + BigInt(Math.round((dy * step) / steps)),
  }));
}
