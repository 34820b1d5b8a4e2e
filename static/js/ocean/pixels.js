/** One reused buffer of pixels. Thousands of sprites go into it far faster than onto a canvas. */

/** A sprite's visible pixels only. @typedef {{size: number, spots: Int32Array}} Stamp */

const OPAQUE = 0xff000000;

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
    const [{ width, height }, words] = [this.image, this.words];
    const isWhole = left >= 0 && top >= 0 && left + size <= width && top + size <= height;
    for (let i = 0; i < spots.length; i += 3) {
      const x = left + spots[i];
      const y = top + spots[i + 1];
      if (!isWhole && (x < 0 || y < 0 || x >= width || y >= height)) continue;
      const colour = spots[i + 2];
      const at = y * width + x;
      words[at] = colour >>> 24 === 255 ? colour : blend(words[at], colour, colour >>> 24);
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
    if (word >>> 24) spots.push(at % size, Math.floor(at / size), word);
  });
  return { size, spots: Int32Array.from(spots) };
}

/** Red and blue are mixed in one multiplication, with a spare byte between them.
 * @param {number} under @param {number} over @param {number} share of `over`, out of 256 */
export function blend(under, over, share) {
  const rest = 256 - share;
  const redBlue = Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, share);
  const green = Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, share);
  return OPAQUE | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}
