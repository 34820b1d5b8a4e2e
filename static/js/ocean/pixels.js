/** One reused buffer of pixels. Thousands of sprites go into it far faster than onto a canvas. */

/**
 * A sprite's visible pixels only.
 * @typedef {object} Stamp
 * @property {number} size
 * @property {Int32Array} spots of each: x, y, its colour times its opacity, and what shows through
 */

export const OPAQUE = 0xff << 24;
const FAINTEST = 16;

export class Pixels {
  image = new ImageData(1, 1);
  words = new Int32Array(this.image.data.buffer);

  /** @param {number} width @param {number} height */
  resize(width, height) {
    if (width === this.image.width && height === this.image.height) return;
    this.image = new ImageData(width, height);
    this.words = new Int32Array(this.image.data.buffer);
  }

  /** @param {Stamp} stamp @param {number} left @param {number} top */
  press({ size, spots }, left, top) {
    const { width, height } = this.image;
    const { words } = this;
    const isWhole = left >= 0 && top >= 0 && left + size <= width && top + size <= height;
    for (let i = 0; i < spots.length; i += 4) {
      const x = left + spots[i];
      const y = top + spots[i + 1];
      if (!isWhole && (x < 0 || y < 0 || x >= width || y >= height)) continue;
      const at = y * width + x;
      words[at] = dimmed(words[at], spots[i + 3]) + spots[i + 2];
    }
  }
}

/** @param {CanvasRenderingContext2D} sprite a square one @returns {Stamp} */
export function stampOf(sprite) {
  const size = sprite.canvas.width;
  const words = new Int32Array(sprite.getImageData(0, 0, size, size).data.buffer);
  /** @type {number[]} */
  const spots = [];
  words.forEach((word, at) => {
    const opacity = word >>> 24;
    const colour = OPAQUE | dimmed(word, opacity + 1);
    if (opacity >= FAINTEST) spots.push(at % size, Math.floor(at / size), colour, 255 - opacity);
  });
  return { size, spots: Int32Array.from(spots) };
}

/** @param {number} under @param {number} over @param {number} share of `over`, out of 256 */
export function blend(under, over, share) {
  return OPAQUE | (dimmed(under, 256 - share) + dimmed(over, share));
}

/** Red and blue take one multiplication, with a spare byte between them.
 * @param {number} colour @param {number} share out of 256 */
export function dimmed(colour, share) {
  const redBlue = (Math.imul(colour & 0xff00ff, share) >> 8) & 0xff00ff;
  return redBlue | ((Math.imul(colour & 0xff00, share) >> 8) & 0xff00);
}
