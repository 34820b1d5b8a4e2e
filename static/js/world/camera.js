/** Which part of the plane the canvas shows. It stays exact however far from the origin it goes. */

/** @import { Cell, Point, Rect } from "./geometry.js" */

const FRACTION_BITS = 10n;
const UNIT = 2 ** Number(FRACTION_BITS);
const LARGEST_SCALE = 96;
const MOST_PIXELS = 2_500_000;
const ROW_HEIGHT = Math.sqrt(3) / 2; // of hexagons, each row half a cell left of the one above

export class Camera {
  /** The point in the middle of the canvas, in 1/1024 of a cell. */
  x = 0n;
  y = 0n;
  /** CSS pixels a cell. */
  scale = 12;
  smallestScale = 2 ** -990;
  width = 1;
  height = 1;
  isHexagonal = false;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
  }

  /** @param {Point} point @returns {Cell} */
  cellAt(point) {
    const [dx, dy] = this.#unsheared(point.x - this.width / 2, point.y - this.height / 2);
    const [x, y] = [this.x + this.#units(dx), this.y + this.#units(dy)];
    const [across, down] = this.isHexagonal ? toNearestHexagon(x, y) : [0n, 0n];
    return { x: (x >> FRACTION_BITS) + across, y: (y >> FRACTION_BITS) + down };
  }

  /** What turns the square grid of `pointOf` into the one on the canvas, in device pixels. */
  get shear() {
    if (!this.isHexagonal) return new DOMMatrix();
    const middle = (this.height * devicePixelRatio) / 2;
    return new DOMMatrix([1, 0, -0.5, ROW_HEIGHT, middle / 2, middle * (1 - ROW_HEIGHT)]);
  }

  /** Where a cell's top-left corner is, before any shear. @param {Cell} cell @returns {Point} */
  pointOf(cell) {
    return {
      x: (Number((cell.x << FRACTION_BITS) - this.x) / UNIT) * this.scale + this.width / 2,
      y: (Number((cell.y << FRACTION_BITS) - this.y) / UNIT) * this.scale + this.height / 2,
    };
  }

  /** @returns {Cell} */
  get centre() {
    return { x: this.x >> FRACTION_BITS, y: this.y >> FRACTION_BITS };
  }

  /** The cells in sight, with a margin that is a share of the canvas. @returns {Rect} */
  visible(margin = 0) {
    const [dx, dy] = [this.width * margin, this.height * margin];
    const spare = this.isHexagonal ? this.scale : 0; // a hexagon reaches into its neighbours' rows
    const first = this.cellAt({ x: -dx - spare, y: -dy - spare });
    const last = this.cellAt({ x: this.width + dx + spare, y: this.height + dy + spare });
    return { ...first, width: last.x - first.x + 1n, height: last.y - first.y + 1n };
  }

  /** The pixels to ask the server for. Each stands for 2**shrink cells a side. */
  view(margin = 0) {
    const [across, down] = this.#unsheared(this.width, this.height);
    const area = across * down * (1 + 2 * margin) ** 2;
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / area));
    const shrink = Math.max(0, Math.ceil(-Math.log2(this.scale * density)));
    const [cells, bits] = [this.visible(margin), BigInt(shrink)];
    const [width, height] = [Number(cells.width >> bits) + 2, Number(cells.height >> bits) + 2];
    return { x: cells.x >> bits, y: cells.y >> bits, width, height, shrink };
  }

  /** Move the picture by some pixels. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const [across, down] = this.#unsheared(dx, dy);
    this.x -= this.#units(across);
    this.y -= this.#units(down);
    this.onMove();
  }

  /** The cell under `point` stays where it is. @param {number} factor @param {Point} point */
  zoom(factor, point = { x: this.width / 2, y: this.height / 2 }) {
    const [dx, dy] = [point.x - this.width / 2, point.y - this.height / 2];
    this.pan(-dx, -dy);
    this.scale = Math.max(this.smallestScale, Math.min(this.scale * factor, LARGEST_SCALE));
    this.pan(dx, dy);
  }

  /** @param {Rect} rect */
  centreOn({ x, y, width, height }) {
    this.x = (2n * x + width) << (FRACTION_BITS - 1n);
    this.y = (2n * y + height) << (FRACTION_BITS - 1n);
    this.onMove();
  }

  /** Show all of a rectangle, in a share of the canvas. @param {Rect} rect */
  fit(rect, { largest = 16, share = 0.8 } = {}) {
    const [columns, rows] = [Number(rect.width), Number(rect.height)];
    const [wide, high] = this.isHexagonal
      ? [columns + rows / 2, rows * ROW_HEIGHT]
      : [columns, rows];
    const most = share * Math.min(this.width / wide, this.height / high);
    const pixels = most * devicePixelRatio; // small cells look even only at a whole size
    const even = pixels >= 1 && pixels < 4 ? Math.floor(pixels) / devicePixelRatio : most;
    this.scale = Math.max(this.smallestScale, Math.min(even, largest));
    this.centreOn(rect);
  }

  /** Pan so as to show nothing outside a rectangle. Where it is too small for that, centre it.
   * @param {Rect} rect */
  keepWithin({ x, y, width, height }) {
    /** @param {bigint} centre @param {bigint} first @param {bigint} cells @param {number} size */
    const held = (centre, first, cells, size) => {
      const [start, end] = [first << FRACTION_BITS, (first + cells) << FRACTION_BITS];
      const [least, most] = [start + this.#units(size / 2), end - this.#units(size / 2)];
      if (least >= most) return (start + end) / 2n;
      if (centre < least) return least;
      return centre > most ? most : centre;
    };
    [this.x, this.y] = [held(this.x, x, width, this.width), held(this.y, y, height, this.height)];
    this.onMove();
  }

  /** Pan just enough to bring a cell within a share of the canvas.
   * @param {Cell} cell @param {number} share */
  keepInSight(cell, share) {
    /** @param {bigint} centre @param {bigint} wanted @param {number} size */
    const pulled = (centre, wanted, size) => {
      const [reach, target] = [this.#units((size * share) / 2), wanted << FRACTION_BITS];
      if (centre < target - reach) return target - reach;
      return centre > target + reach ? target + reach : centre;
    };
    [this.x, this.y] = [pulled(this.x, cell.x, this.width), pulled(this.y, cell.y, this.height)];
    this.onMove();
  }

  /** A step on the canvas, as one on the square grid. @param {number} dx @param {number} dy */
  #unsheared(dx, dy) {
    return this.isHexagonal ? [dx + dy / ROW_HEIGHT / 2, dy / ROW_HEIGHT] : [dx, dy];
  }

  /** @param {number} pixels */
  #units(pixels) {
    return BigInt(Math.round((pixels / this.scale) * UNIT));
  }
}

/** The step from the cell of a point to the one whose hexagon holds it.
 * @param {bigint} x @param {bigint} y */
function toNearestHexagon(x, y) {
  const [u, v] = [x, y].map((at) => Number(at & BigInt(UNIT - 1)) / UNIT - 0.5);
  if (Math.max(Math.abs(2 * u - v), Math.abs(2 * v - u)) <= 1) return [0n, 0n];
  return Math.abs(u) > Math.abs(v) ? [BigInt(Math.sign(u)), 0n] : [0n, BigInt(Math.sign(v))];
}
