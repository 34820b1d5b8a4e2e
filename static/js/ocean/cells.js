/** The cells of the latest frame, each as its species' code. Water is 0. */

export class Cells {
  /** The first cell's place, how many there are, and how far apart they were sampled. */
  window = { x: 0, y: 0, width: 0, height: 0, stride: 1 };
  codes = new Uint8Array(0);
  /** A bit for each cell that has some. @type {Uint8Array | null} */
  plankton = null;

  /** Each byte holds several codes, as digits in some base.
   * @param {Cells["window"] & {base: number, digits: number, planktonAt?: number}} picture
   * @param {Uint8Array} pixels */
  load(picture, pixels) {
    const { base, digits, planktonAt } = picture;
    const bytes = pixels.subarray(0, planktonAt);
    this.plankton = planktonAt === undefined ? null : pixels.subarray(planktonAt);
    if (this.codes.length < bytes.length * digits)
      this.codes = new Uint8Array(bytes.length * digits);
    const { codes } = this;
    for (let place = 0; place < digits; place++) {
      const digitOf = Uint8Array.from({ length: 256 }, (_, byte) => (byte / base ** place) % base);
      for (let i = 0; i < bytes.length; i++) codes[i * digits + place] = digitOf[bytes[i]];
    }
    this.window = picture;
  }

  /** @param {{places: [number, number][], code?: number, bare?: boolean}} stroke */
  paint({ places, code, bare }) {
    const { x: left, y: top, width, height, stride } = this.window;
    for (const [x, y] of places) {
      const [column, row] = [Math.floor((x - left) / stride), Math.floor((y - top) / stride)];
      const isInside = column >= 0 && row >= 0 && column < width && row < height;
      const at = row * width + column;
      if (isInside && code !== undefined) this.codes[at] = code;
      else if (isInside && this.plankton) {
        this.plankton[at >> 3] = (this.plankton[at >> 3] & ~(1 << (at & 7))) | (+!bare << (at & 7));
      }
    }
  }
}
