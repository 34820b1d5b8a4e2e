/** The map: sprites when cells are large enough to hold them, and flat colours when not. */

import { make } from "../dom.js";
import { pixelOf, token } from "../theme.js";
import { Cells } from "./cells.js";
import { blend, Pixels } from "./pixels.js";
import { driftAt, poseAt, stampsOf } from "./poses.js";
import { withShades } from "./shades.js";

/** @import { Link, Species } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Stamp } from "./pixels.js" */

/** A cell holds a sprite if it is this large to the eye, or has this many pixels. */
const SMALLEST_SPRITE = { scale: 4.5, pixels: 8 };

const GREEN = 255; // in the palette, water with plankton

export class Sea {
  cells = new Cells();
  /** @type {Species[]} */
  #species = [];
  #pixels = new Pixels();
  #flat = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
  /** By code, then by pose. @type {{size: number, byCode: Stamp[][]}} */
  #stamps = { size: 0, byCode: [] };

  /** @param {Link} link @param {import("../world/stage.js").Stage} stage */
  constructor(link, stage) {
    this.link = link;
    this.stage = stage;
    link.onFrame(({ picture, pixels }) => {
      this.cells.load(picture, pixels);
      this.#takeLooks(withShades(picture.trait, link.setup.species));
    });
    stage.layers.push(() => this.#draw());
  }

  /** @param {Species[]} species */
  #takeLooks(species) {
    const looksOf = (/** @type {Species[]} */ all) =>
      all.map((s) => s.code + s.base + s.colour).join();
    if (looksOf(species) !== looksOf(this.#species)) this.#stamps.size = 0;
    this.#species = species;
  }

  /** @returns {Rect} */
  get area() {
    const { width = 1, height = 1 } = this.link.setupIfAny ?? {};
    return { x: 0n, y: 0n, width: BigInt(width), height: BigInt(height) };
  }

  #draw() {
    const { context, canvas, camera, cellSize } = this.stage;
    context.fillStyle = token("page");
    context.fillRect(0, 0, canvas.width, canvas.height);
    if (!this.link.setupIfAny) return;
    const isRoomy = camera.scale >= SMALLEST_SPRITE.scale || cellSize >= SMALLEST_SPRITE.pixels;
    if (isRoomy && this.cells.window.stride === 1) this.#drawSprites();
    else this.#drawFlat();
    if (this.link.setup.edges === "wrap") {
      this.stage.outline(this.area, token("muted"), { dashed: true });
    }
  }

  /** One pixel a cell, stretched. */
  #drawFlat() {
    const [{ window, codes, plankton }, { context }, flat] = [this.cells, this.stage, this.#flat];
    const { x, y, width, height, stride } = window;
    if (!width || !height) return;
    this.#pixels.resize(width, height);
    const [{ words, image }, palette, water] = [this.#pixels, new Int32Array(256), waterColours()];
    const green = pixelOf(token("plankton-water"));
    for (const { code, colour } of this.#species) palette[code] = pixelOf(colour);
    for (let row = 0; row < height; row++) {
      palette[0] = water((y + row * stride) / this.link.setup.height);
      palette[GREEN] = tinted(palette[0], green);
      for (let at = row * width; at < (row + 1) * width; at++) {
        const isGreen = plankton ? (plankton[at >> 3] >> (at & 7)) & 1 : 0;
        words[at] = palette[codes[at] || isGreen * GREEN];
      }
    }
    if (flat.canvas.width !== width || flat.canvas.height !== height) {
      Object.assign(flat.canvas, { width, height });
    }
    flat.putImageData(image, 0, 0);
    const [left, top, across, down] = [x, y, width * stride, height * stride].map(BigInt);
    context.imageSmoothingEnabled = false;
    context.drawImage(
      flat.canvas,
      ...this.stage.box({ x: left, y: top, width: across, height: down }),
    );
  }

  #drawSprites() {
    const [{ context, canvas }, [x, y, across, down]] = [this.stage, this.stage.box(this.area)];
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const width = Math.min(x + across, canvas.width) - left;
    const height = Math.min(y + down, canvas.height) - top;
    if (width <= 0 || height <= 0) return;
    this.#pixels.resize(width, height);
    const water = waterColours();
    for (let row = 0; row < height; row++) {
      this.#pixels.words.fill(water((top + row - y) / down), row * width, (row + 1) * width);
    }
    this.#tint(x - left, y - top);
    for (const hunters of [false, true]) this.#press(hunters, x - left, y - top);
    context.putImageData(this.#pixels.image, left, top);
  }

  /** @param {number} left @param {number} top of the ocean, in the buffer */
  #tint(left, top) {
    const [{ window, plankton }, { cellSize }, { words, image }] = [
      this.cells,
      this.stage,
      this.#pixels,
    ];
    if (!plankton) return;
    const green = pixelOf(token("plankton-water"));
    const across = Int32Array.from(
      { length: image.width },
      (_, x) => Math.floor((x + 0.5 - left) / cellSize) - window.x,
    );
    for (let y = 0; y < image.height; y++) {
      const [row, start] = [Math.floor((y + 0.5 - top) / cellSize) - window.y, y * image.width];
      const [water, colour] = [words[start], tinted(words[start], green)];
      for (let x = 0; row >= 0 && row < window.height && x < image.width; x++) {
        const at = row * window.width + across[x];
        const isSent = across[x] >= 0 && across[x] < window.width;
        words[start + x] = isSent && (plankton[at >> 3] >> (at & 7)) & 1 ? colour : water;
      }
    }
  }

  /** Hunters are larger than their cells, so they go on last.
   * @param {boolean} hunters @param {number} left
   * @param {number} top of the ocean, in the buffer */
  #press(hunters, left, top) {
    const [{ window, codes }, { cellSize }] = [this.cells, this.stage];
    const stamps = this.#stampsAt(Math.round(cellSize));
    const due = Array.from({ length: stamps.length }, (_, code) =>
      this.#species.find((each) => each.code === code && each.isHunter === hunters),
    );
    for (let at = 0; at < window.width * window.height; at++) {
      const species = due[codes[at]];
      if (!species) continue;
      const x = window.x + (at % window.width);
      const y = window.y + Math.floor(at / window.width);
      const stamp = stamps[species.code][poseAt(x, y)];
      const inset = (cellSize - stamp.size) / 2;
      const down = top + (species.isCreature ? y + driftAt(x, y) : y) * cellSize + inset;
      this.#pixels.press(stamp, Math.round(left + x * cellSize + inset), Math.round(down));
    }
  }

  /** @param {number} size of a cell */
  #stampsAt(size) {
    if (size !== this.#stamps.size) {
      this.#stamps = { size, byCode: [] };
      for (const each of this.#species) this.#stamps.byCode[each.code] = stampsOf(each, size);
    }
    return this.#stamps.byCode;
  }
}

/** @param {number} water @param {number} green */
function tinted(water, green) {
  return blend(water, green, 176);
}

/** The colour of the water, from the surface at 0 to the bottom at 1. */
function waterColours() {
  const [shallows, depths] = [pixelOf(token("shallows")), pixelOf(token("depths"))];
  return (/** @type {number} */ depth) => blend(shallows, depths, Math.floor(256 * depth));
}
