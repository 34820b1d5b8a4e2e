/** A picture from the server, and the image that it is drawn from.
 * Its first layer has a bit for each live pixel. Any others are the digits of the state less 1.
 * After those may come the tints of the live pixels. */

import { make } from "../dom.js";
import { pixelOf, token } from "../theme.js";
import { rectFrom } from "../world/geometry.js";
import { traceHexagon } from "./hexagons.js";
import { coloursOfTints, unpackedTints } from "./tints.js";

/** @import { Cell, Rect } from "../world/geometry.js" */
/** @import { Picture } from "./frame.js" */
/** @import { Digits } from "./tints.js" */

export class Bitmap {
  /** In pixels, each 2**shrink cells a side. @type {Rect | null} */
  window = null;
  shrink = 0n;
  width = 0;
  height = 0;
  #layers = 1;
  /** @type {Uint8Array} */
  #bits = new Uint8Array();
  /** @type {Digits} */
  #digits = {};
  /** @type {Uint8Array} */
  #packedTints = new Uint8Array();
  #canvas = make("canvas", { width: 1, height: 1 });
  #image = new ImageData(1, 1); // reused, and only ever grown
  #isPainted = false;
  /** A pixel for each tint. */
  #inks = new Uint32Array();
  #inksAreFor = "";

  /** @param {Picture} about @param {Uint8Array} bits */
  load(about, bits) {
    this.window = rectFrom(about.window);
    this.shrink = BigInt(about.shrink);
    this.width = Number(this.window?.width ?? 0);
    this.height = Number(this.window?.height ?? 0);
    this.#layers = about.layers ?? 1;
    this.#bits = bits;
    this.#digits = about.tints ?? {};
    const rows = (about.planes ?? 1) * this.#layers * this.height;
    this.#packedTints = bits.subarray(rows * ((this.width + 7) >> 3));
    this.#isPainted = false;
  }

  /** The cells that the picture covers. @returns {Rect | null} */
  get area() {
    const { window, shrink } = this;
    if (!window) return null;
    const [x, y] = [window.x << shrink, window.y << shrink];
    return { x, y, width: window.width << shrink, height: window.height << shrink };
  }

  /** @param {Cell} cell */
  stateAt(cell) {
    if (!this.window) return 0;
    const column = Number((cell.x >> this.shrink) - this.window.x);
    const row = Number((cell.y >> this.shrink) - this.window.y);
    const inside = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return inside ? this.state(column, row) : 0;
  }

  /** Plane 1, where there is one, is the next generation.
   * @param {number} column @param {number} row */
  state(column, row, plane = 0) {
    const bytesInRow = (this.width + 7) >> 3;
    const first = (plane * this.#layers * this.height + row) * bytesInRow + (column >> 3);
    let state = (this.#bits[first] >> (column & 7)) & 1;
    for (let digit = 0; state && digit < this.#layers - 1; digit++) {
      const byte = this.#bits[first + (digit + 1) * this.height * bytesInRow];
      state += ((byte >> (column & 7)) & 1) << digit;
    }
    return state;
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {string[]} colours by state
   * @param {[number, number, number, number]} box
   */
  draw(context, colours, box, asHexagons = false) {
    if (!this.window) return;
    if (asHexagons && !this.shrink) {
      this.#drawHexagons(context, coloursOfTints(this.#digits, colours), box);
      return;
    }
    this.#chooseInks(colours);
    if (!this.#isPainted) this.#paint();
    context.imageSmoothingEnabled = box[2] < this.width;
    context.drawImage(this.#canvas, 0, 0, this.width, this.height, ...box);
  }

  /** @param {CanvasRenderingContext2D} context @param {string[]} colours @param {number[]} box */
  #drawHexagons(context, colours, [left, top, width, height]) {
    const [across, down] = [width / this.width, height / this.height];
    /** @type {Path2D[]} */
    const paths = [];
    this.#forEachLive((column, row, tint) => {
      paths[tint] ??= new Path2D();
      traceHexagon(paths[tint], left + column * across, top + row * down, across);
    });
    paths.forEach((path, tint) => {
      context.fillStyle = colours[tint];
      context.fill(path);
    });
  }

  /** @param {string[]} colours by state */
  #chooseInks(colours) {
    const wanted = JSON.stringify([this.#digits, colours, token("young")]);
    if (wanted === this.#inksAreFor) return;
    this.#inks = Uint32Array.from(coloursOfTints(this.#digits, colours), pixelOf);
    [this.#inksAreFor, this.#isPainted] = [wanted, false];
  }

  #paint() {
    const { width, height } = this;
    this.#makeRoom();
    const [pixels, stride] = [new Uint32Array(this.#image.data.buffer), this.#image.width];
    const inks = this.#inks;
    for (let row = 0; row < height; row++) pixels.fill(0, row * stride, row * stride + width);
    this.#forEachLive((column, row, tint) => {
      pixels[row * stride + column] = inks[tint];
    });
    this.#canvas.getContext("2d")?.putImageData(this.#image, 0, 0, 0, 0, width, height);
    this.#isPainted = true;
  }

  /** @param {(column: number, row: number, tint: number) => void} visit */
  #forEachLive(visit) {
    const [bits, bytesInRow, isPlain] = [this.#bits, (this.width + 7) >> 3, this.#layers === 1];
    const tints = unpackedTints(this.#digits, this.#packedTints);
    const [isTinted, youthDigits] = [tints.length > 0, this.#digits.youth ?? 0];
    let place = 0;
    for (let row = 0; row < this.height; row++) {
      for (let byte = 0; byte < bytesInRow; byte++) {
        for (let left = bits[row * bytesInRow + byte]; left; left &= left - 1) {
          const column = 8 * byte + 31 - Math.clz32(left & -left);
          const ofState = isPlain ? 0 : (this.state(column, row) - 1) << youthDigits;
          visit(column, row, isTinted ? ofState | tints[place++] : ofState);
        }
      }
    }
  }

  #makeRoom() {
    if (this.width <= this.#image.width && this.height <= this.#image.height) return;
    this.#canvas.width = Math.max(this.#image.width, (this.width | 63) + 1);
    this.#canvas.height = Math.max(this.#image.height, (this.height | 63) + 1);
    this.#image = new ImageData(this.#canvas.width, this.#canvas.height);
  }
}
