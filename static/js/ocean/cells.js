/** The cells of the latest frame, each as its species' code. Water is 0. */

export class Cells {
  /** The first cell's place, how many there are, and how far apart they were sampled. */
  window = { x: 0, y: 0, width: 0, height: 0, stride: 1 };
  codes = new Uint8Array(0);

  /** Each byte holds several codes, as digits in some base.
   * @param {Cells["window"] & {base: number, digits: number}} picture @param {Uint8Array} bytes */
  load(picture, bytes) {
    const { base, digits } = picture;
    if (this.codes.length < bytes.length * digits)
      this.codes = new Uint8Array(bytes.length * digits);
    const { codes } = this;
    for (let place = 0; place < digits; place++) {
      const digitOf = Uint8Array.from({ length: 256 }, (_, byte) => (byte / base ** place) % base);
      for (let i = 0; i < bytes.length; i++) codes[i * digits + place] = digitOf[bytes[i]];
    }
    this.window = picture;
  }

  /** @param {[number, number][]} places @param {number} code */
  paint(places, code) {
    const { x: left, y: top, width, height, stride } = this.window;
    for (const [x, y] of places) {
      const [column, row] = [Math.floor((x - left) / stride), Math.floor((y - top) / stride)];
      const isInside = column >= 0 && row >= 0 && column < width && row < height;
      if (isInside) this.codes[row * width + column] = code;
    }
  }
}
