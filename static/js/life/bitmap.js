/** A picture from the server, one bit a pixel, and the image that it is drawn from. */

import { make } from "../dom.js";
import { pixelOf } from "../theme.js";
import { rectFrom } from "../world/geometry.js";

/** @import { Cell, Rect } from "../world/geometry.js" */

export class Bitmap {
  /** In pixels, each 2**shrink cells a side. @type {Rect | null} */
  window = null;
  shrink = 0n;
  width = 0;
  height = 0;
  /** @type {Uint8Array} */
  #bits = new Uint8Array();
  #canvas = make("canvas", { width: 1, height: 1 });
  #image = new ImageData(1, 1); // reused, and only ever grown
  #paintedIn = "";

  /** @param {{window: Record<string, string> | null, shrink: number}} about
   * @param {Uint8Array} bits */
  load(about, bits) {
    this.window = rectFrom(about.window);
    this.shrink = BigInt(about.shrink);
    this.width = Number(this.window?.width ?? 0);
    this.height = Number(this.window?.height ?? 0);
    this.#bits = bits;
    this.#paintedIn = "";
  }

  /** The cells that the picture covers. @returns {Rect | null} */
  get area() {
    const { window, shrink } = this;
    if (!window) return null;
    const [x, y] = [window.x << shrink, window.y << shrink];
    return { x, y, width: window.width << shrink, height: window.height << shrink };
  }

  /** @param {Cell} cell */
  isAlive(cell) {
    if (!this.window) return false;
    const column = Number((cell.x >> this.shrink) - this.window.x);
    const row = Number((cell.y >> this.shrink) - this.window.y);
    const inside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return inside && this.bit(column, row) === 1;
  }

  /** Plane 1, where there is one, is the next generation.
   * @param {number} column @param {number} row */
  bit(column, row, plane = 0) {
    const byte = (plane * this.height + row) * ((this.width + 7) >> 3) + (column >> 3);
    return (this.#bits[byte] >> (column & 7)) & 1;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string} colour
   * @param {[number, number, number, number]} box
   */
  draw(context, colour, box) {
    if (!this.window) return;
    if (this.#paintedIn !== colour) this.#paint(colour);
    context.imageSmoothingEnabled = box[2] < this.width;
    context.drawImage(this.#canvas, 0, 0, this.width, this.height, ...box);
  }

  /** @param {string} colour */
  #paint(colour) {
    const { width, height } = this;
    this.#makeRoom();
    const [pixels, ink] = [new Uint32Array(this.#image.data.buffer), pixelOf(colour)];
    const [bits, bytesInRow] = [this.#bits, (width + 7) >> 3];
    for (let row = 0; row < height; row++) {
      const start = row * this.#image.width;
      pixels.fill(0, start, start + width);
      for (let byte = 0; byte < bytesInRow; byte++) {
        for (let left = bits[row * bytesInRow + byte]; left; left &= left - 1) {
          pixels[start + 8 * byte + 31 - Math.clz32(left & -left)] = ink;
        }
      }
    }
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0, 0, 0, width, height);
    this.#paintedIn = colour;
  }

  #makeRoom() {
    if (this.width <= this.#image.width && this.height <= this.#image.height) return;
    this.#canvas.width = Math.max(this.#image.width, (this.width | 63) + 1);
    this.#canvas.height = Math.max(this.#image.height, (this.height | 63) + 1);
    this.#image = new ImageData(this.#canvas.width, this.#canvas.height);
  }
}
