/** The cells of the latest frame: what is in each, and what its water is like. */

/** @import { Picture } from "./frame.js" */
/** What a stroke shows until the server answers.
 * @typedef {{code?: number, bare?: boolean, field?: string, level?: number}} Dab */

export class Cells {
  /** The first cell's place, how many there are, and how far apart they were sampled. */
  window = { x: 0, y: 0, width: 0, height: 0, stride: 1 };
  /** Each cell's species, state or shade. Water is 0. */
  codes = new Uint8Array(0);
  /** For each cell, twice the level of its tint, plus 1 if it has plankton. */
  waters = new Uint8Array(0);
  /** No cell can have a tint or plankton, so `waters` means nothing. */
  isClear = true;
  /** The name of the field that tints the water. @type {string | undefined} */
  field;
  /** It goes up at every change. */
  version = 0;

  /** Each byte holds several codes, as digits in some base.
   * @param {Picture} picture @param {Uint8Array} pixels */
  load(picture, pixels) {
    const { base, digits, planktonAt, field, movesAt } = picture;
    const bytes = pixels.subarray(0, planktonAt ?? field?.at ?? movesAt);
    if (this.codes.length < bytes.length * digits) {
      this.codes = new Uint8Array(bytes.length * digits);
      this.waters = new Uint8Array(bytes.length * digits);
    }
    const { codes } = this;
    for (let place = 0; place < digits; place++) {
      const digitOf = Uint8Array.from({ length: 256 }, (_, byte) => (byte / base ** place) % base);
      for (let i = 0; i < bytes.length; i++) codes[i * digits + place] = digitOf[bytes[i]];
    }
    this.window = picture;
    this.version += 1;
    this.field = field?.name;
    this.isClear = planktonAt === undefined && !field;
    if (!this.isClear) this.#loadWaters(picture, pixels);
  }

  /** @param {Picture} picture @param {Uint8Array} pixels */
  #loadWaters({ width, height, planktonAt, field }, pixels) {
    const { waters } = this;
    for (let at = 0; at < width * height; at++) {
      const green = planktonAt === undefined ? 0 : (pixels[planktonAt + (at >> 3)] >> (at & 7)) & 1;
      const level = field ? (pixels[field.at + (at >> 1)] >> (4 * (at & 1))) & 15 : 0;
      waters[at] = 2 * level + green;
    }
  }

  /** Whether the frame has this very cell. @param {number} x @param {number} y */
  holds(x, y) {
    const { x: left, y: top, width, height, stride } = this.window;
    return stride === 1 && x >= left && y >= top && x < left + width && y < top + height;
  }

  /** A cell that the frame lacks counts as water. @param {number} x @param {number} y */
  codeAt(x, y) {
    const { x: left, y: top, width } = this.window;
    return this.holds(x, y) ? this.codes[(y - top) * width + x - left] : 0;
  }

  /** @param {Dab & {places: [number, number][]}} stroke */
  paint({ places, code, bare, field, level = 0 }) {
    const { x: left, y: top, width, height, stride } = this.window;
    const { codes, waters } = this;
    this.version += 1;
    for (const [x, y] of places) {
      const [column, row] = [Math.floor((x - left) / stride), Math.floor((y - top) / stride)];
      if (column < 0 || row < 0 || column >= width || row >= height) continue;
      const at = row * width + column;
      if (code !== undefined) codes[at] = code;
      else if (bare !== undefined) waters[at] = (waters[at] & ~1) | (bare ? 0 : 1);
      else if (field === this.field) waters[at] = 2 * level + (waters[at] & 1);
    }
  }
}
