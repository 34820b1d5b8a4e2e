/** The map: flat colours for small cells, sprites for larger ones, and motion from close by. */

import { make } from "../dom.js";
import { pixelOf, token } from "../theme.js";
import { Cells } from "./cells.js";
import { facts, fieldsOf } from "./facts.js";
import { Glide } from "./glide.js";
import { blend, Pixels } from "./pixels.js";
import { driftAt, poseAt, stampsOf } from "./poses.js";
import { withShades } from "./shades.js";
import { Swimmers } from "./swimmers.js";

/** @import { Link, Picture, Species } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Stamp } from "./pixels.js" */
/** It fills the buffer, given the ocean's corner there and its height in pixels.
 * @typedef {(left: number, top: number, down: number) => void} Painting */

/** A cell holds a sprite if it is this large to the eye, or has this many pixels. */
const SMALLEST_SPRITE = { scale: 4.5, pixels: 8 };
/** From this many CSS pixels a cell, creatures are drawn one by one, and can glide. */
const SMALLEST_SWIMMER = 16;
const MOST_MOVING_PIXELS = 1_000_000;

const PLANKTON_SHARE = 176; // of 256, in the colour of water that has some

export class Sea {
  cells = new Cells();
  /** @type {Species[]} */
  #species = [];
  /** The same, by code. @type {(Species | undefined)[]} */
  #looks = [];
  #pixels = new Pixels();
  /** In pixels of the buffer. */
  #cellSize = 1;
  swimmers = new Swimmers(this, this.#pixels);
  #flat = /** @type {CanvasRenderingContext2D} */ (make("canvas").getContext("2d"));
  /** The pixels without the creatures, and what they were painted for. */
  #backdrop = { key: "", words: new Int32Array(0) };
  /** By code, then by pose. @type {{size: number, byCode: Stamp[][]}} */
  #stamps = { size: 0, byCode: [] };

  /** @param {Link} link @param {import("../world/stage.js").Stage} stage */
  constructor(link, stage) {
    this.link = link;
    this.stage = stage;
    this.glide = new Glide(link);
    link.onFrame((frame) => {
      const { picture, pixels } = frame;
      this.glide.take(frame, this.cells, this.#looks);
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
    this.#looks = [];
    for (const each of species) this.#looks[each.code] = each;
  }

  /** Part of the view. The server works out the moves only for a page that can show them. */
  get question() {
    return this.#isClose && this.glide.isSlow ? { moves: true } : {};
  }

  get #isClose() {
    return this.stage.camera.scale >= SMALLEST_SWIMMER;
  }

  /** Whether any creature is in the latest frame's cells. */
  get showsCreatures() {
    const { codes, window } = this.cells;
    const inFrame = codes.subarray(0, window.width * window.height);
    return inFrame.some((code) => this.#looks[code]?.isCreature);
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
    this.swimmers.rest();
    if (!isRoomy || this.cells.window.stride > 1) this.#drawFlat();
    else this.#drawSprites();
    if (this.link.setup.edges === "wrap") {
      this.stage.outline(this.area, token("muted"), { dashed: true });
    }
  }

  /** One pixel a cell, stretched. */
  #drawFlat() {
    const { window, codes, waters, isClear } = this.cells;
    const { x, y, width, height, stride } = window;
    if (!width || !height) return;
    this.#pixels.resize(width, height);
    const [{ words }, palette, water] = [this.#pixels, new Int32Array(256), waterColours()];
    const tinted = this.#tinting();
    for (const { code, colour } of this.#species) palette[code] = pixelOf(colour);
    for (let row = 0; row < height; row++) {
      const tints = tinted(water((y + row * stride) / this.link.setup.height));
      for (let at = row * width; at < (row + 1) * width; at++) {
        words[at] = codes[at] ? palette[codes[at]] : tints[isClear ? 0 : waters[at]];
      }
    }
    const [left, top, across, down] = [x, y, width * stride, height * stride].map(BigInt);
    this.#stretch(...this.stage.box({ x: left, y: top, width: across, height: down }));
  }

  /** Draw the pixels over a part of the canvas. @param {[number, number, number, number]} box */
  #stretch(...box) {
    const [{ image }, { canvas }, { context }] = [this.#pixels, this.#flat, this.stage];
    if (canvas.width !== image.width || canvas.height !== image.height) {
      Object.assign(canvas, { width: image.width, height: image.height });
    }
    this.#flat.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, ...box);
  }

  #drawSprites() {
    const [{ context, canvas }, [x, y, across, down]] = [this.stage, this.stage.box(this.area)];
    const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
    const width = Math.min(x + across, canvas.width) - left;
    const height = Math.min(y + down, canvas.height) - top;
    if (width <= 0 || height <= 0) return;
    const grain = this.#grainFor(width * height);
    const [columns, rows] = [width, height].map((side) => Math.ceil(side / grain));
    const [fromLeft, fromTop] = [(x - left) / grain, (y - top) / grain];
    this.#cellSize = this.stage.cellSize / grain;
    this.#pixels.resize(columns, rows);
    if (this.#isClose) this.#paintClose(fromLeft, fromTop, down / grain);
    else this.#paintFar(fromLeft, fromTop, down / grain);
    if (grain === 1) context.putImageData(this.#pixels.image, left, top);
    else this.#stretch(left, top, columns * grain, rows * grain);
  }

  /** Device pixels to a side of one in the buffer. A dense screen trades detail for smooth motion.
   * @param {number} area in device pixels */
  #grainFor(area) {
    const moves = !this.stage.isStill && (this.link.frame?.playing || this.glide.progress < 1);
    return moves && this.#isClose && devicePixelRatio >= 2 && area > MOST_MOVING_PIXELS ? 2 : 1;
  }

  /** Hunters are larger than their cells, so they go on last. @type {Painting} */
  #paintFar(left, top, down) {
    this.#paintWater(left, top, down);
    this.#press(({ isHunter }) => !isHunter, left, top);
    this.#press(({ isHunter }) => isHunter, left, top);
  }

  /** The water and the scenery are painted once for all the pictures of a glide.
   * @type {Painting} */
  #paintClose(left, top, down) {
    const [{ words, image }, { version }] = [this.#pixels, this.cells];
    const key = [left, top, down, image.width, image.height, version, token("depths")].join();
    if (key === this.#backdrop.key) words.set(this.#backdrop.words);
    else {
      this.#paintWater(left, top, down);
      this.#press(({ isCreature }) => !isCreature, left, top);
      if (this.#backdrop.words.length === words.length) this.#backdrop.words.set(words);
      else this.#backdrop.words = words.slice();
      this.#backdrop.key = key;
    }
    this.swimmers.draw(this.#looks, left, top, this.#cellSize);
  }

  /** @type {Painting} */
  #paintWater(left, top, down) {
    const [{ words, image }, water] = [this.#pixels, waterColours()];
    for (let row = 0; row < image.height; row++) {
      words.fill(water((row - top) / down), row * image.width, (row + 1) * image.width);
    }
    this.#tint(left, top);
  }

  /** @param {number} left @param {number} top of the ocean, in the buffer */
  #tint(left, top) {
    const { window, waters, isClear } = this.cells;
    if (isClear) return;
    const [cellSize, { words, image }, tinted] = [this.#cellSize, this.#pixels, this.#tinting()];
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

  /** @param {(species: Species) => boolean} isDue @param {number} left
   * @param {number} top of the ocean, in the buffer */
  #press(isDue, left, top) {
    const [{ window, codes }, cellSize] = [this.cells, this.#cellSize];
    const due = Array.from(this.#looks, (each) => (each && isDue(each) ? each : undefined));
    const stamps = due.map((each) => (each ? this.#stampsOf(each, Math.round(cellSize)) : []));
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

  /** @param {Species} species @param {number} size of a cell */
  #stampsOf(species, size) {
    if (size !== this.#stamps.size) this.#stamps = { size, byCode: [] };
    this.#stamps.byCode[species.code] ??= stampsOf(species, size);
    return this.#stamps.byCode[species.code];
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
