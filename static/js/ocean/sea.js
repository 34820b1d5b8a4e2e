/** The map: sprites when cells are large enough to hold them, and flat colours when not. */

import { make } from "../dom.js";
import { pixelOf, token } from "../theme.js";
import { Cells } from "./cells.js";
import { facts, fieldsOf } from "./facts.js";
import { blend, Pixels } from "./pixels.js";
import { driftAt, poseAt, stampsOf } from "./poses.js";
import { withShades } from "./shades.js";

/** @import { Link, Picture, Species } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Stamp } from "./pixels.js" */

/** A cell holds a sprite if it is this large to the eye, or has this many pixels. */
const SMALLEST_SPRITE = { scale: 4.5, pixels: 8 };

const PLANKTON_SHARE = 176; // of 256, in the colour of water that has some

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
      const { species } = link.setup;
      this.#takeLooks([...withShades(picture.trait, species), ...looksOfStates(picture, species)]);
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
    const [{ window, codes, waters, isClear }, { context }, flat] = [
      this.cells,
      this.stage,
      this.#flat,
    ];
    const { x, y, width, height, stride } = window;
    if (!width || !height) return;
    this.#pixels.resize(width, height);
    const [{ words, image }, palette, water] = [this.#pixels, new Int32Array(256), waterColours()];
    const tinted = this.#tinting();
    for (const { code, colour } of this.#species) palette[code] = pixelOf(colour);
    for (let row = 0; row < height; row++) {
      const tints = tinted(water((y + row * stride) / this.link.setup.height));
      for (let at = row * width; at < (row + 1) * width; at++) {
        words[at] = codes[at] ? palette[codes[at]] : tints[isClear ? 0 : waters[at]];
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
    const { window, waters, isClear } = this.cells;
    if (isClear) return;
    const [{ cellSize }, { words, image }, tinted] = [this.stage, this.#pixels, this.#tinting()];
    const across = Int32Array.from(
      { length: image.width },
      (_, x) => Math.floor((x + 0.5 - left) / cellSize) - window.x,
    );
    for (let y = 0; y < image.height; y++) {
      const [row, start] = [Math.floor((y + 0.5 - top) / cellSize) - window.y, y * image.width];
      const tints = tinted(words[start]);
      for (let x = 0; row >= 0 && row < window.height && x < image.width; x++) {
        const at = row * window.width + across[x];
        const isSent = across[x] >= 0 && across[x] < window.width;
        words[start + x] = tints[isSent ? waters[at] : 0];
      }
    }
  }

  /** Give a function from the colour of clear water to that of each number in `Cells.waters`. */
  #tinting() {
    const field = fieldsOf(this.link.setup).find(({ name }) => name === this.cells.field);
    const [green, tint] = [token("plankton-water"), field?.colour ?? "#000000"].map(pixelOf);
    const { levels, strongest } = facts.tint;
    const colours = new Int32Array(field ? 2 * levels : 2);
    return (/** @type {number} */ water) => {
      const withPlankton = blend(water, green, PLANKTON_SHARE);
      for (let nth = 0; nth < colours.length; nth++) {
        const share = Math.round((256 * strongest * (nth >> 1)) / (levels - 1));
        colours[nth] = blend(nth & 1 ? withPlankton : water, tint, share);
      }
      return colours;
    };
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

/** Each species that a state colours, over again for each value.
 * @param {Picture} picture @param {Species[]} all @returns {Species[]} */
function looksOfStates({ states = [] }, all) {
  return states.flatMap((shown) => {
    const species = all.find(({ name }) => name === shown.species);
    const state = species?.states.find(({ name }) => name === shown.state);
    if (!species || !state) return [];
    return state.colours.map((colour, nth) => ({
      ...species,
      colour,
      code: shown.firstCode + nth,
    }));
  });
}

/** The colour of the water, from the surface at 0 to the bottom at 1. */
function waterColours() {
  const [shallows, depths] = [pixelOf(token("shallows")), pixelOf(token("depths"))];
  return (/** @type {number} */ depth) => blend(shallows, depths, Math.floor(256 * depth));
}
