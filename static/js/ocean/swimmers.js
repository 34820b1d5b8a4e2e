/** The creatures from close by, each drawn where its glide has brought it. */

import { token } from "../theme.js";
import { EVENTS } from "./glide.js";
import { headingAt } from "./poses.js";
import { reachOf, sprite } from "./sprites.js";
import { DETAIL, lay, textureOf } from "./textures.js";

/** @import { Species } from "./frame.js" */
/** @import { Move } from "./glide.js" */
/** @typedef {[from: number, to: number]} Stretch of a glide's progress */

/** @type {Record<string, Stretch>} */
const WHEN = {
  turning: [0, 0.3],
  growing: [0.15, 0.95],
  fading: [0.1, 0.8],
  swallowed: [0.55, 0.85],
  splash: [0.5, 1],
};
const TAIL_BEAT = 0.09; // radians
const GULP = 0.22; // how much larger a hunter is as it swallows
const THINNEST = 0.2; // of its length, for a fish that is turning round

export class Swimmers {
  /** By base and colour. @type {Map<string, import("./textures.js").Texture>} */
  #textures = new Map();
  /** The ocean's top-left corner among the pixels, and the size of a cell. */
  #grid = { left: 0, top: 0, size: 1 };
  #progress = 1;

  /** @param {import("./sea.js").Sea} sea @param {import("./pixels.js").Pixels} pixels */
  constructor(sea, pixels) {
    this.sea = sea;
    this.pixels = pixels;
  }

  /** Hunters are larger than their cells, so they go on last.
   * @param {(Species | undefined)[]} looks by code
   * @param {number} left @param {number} top of the ocean, among the pixels
   * @param {number} size of a cell there */
  draw(looks, left, top, size) {
    const { stage, glide } = this.sea;
    if (Math.round(this.#grid.size) !== Math.round(size)) this.#textures.clear();
    this.#grid = { left, top, size };
    this.#progress = stage.isStill ? 1 : glide.progress;
    const isGliding = this.#progress < 1;
    const all = [...(isGliding ? this.#unlisted() : []), ...this.#inCells(looks)];
    if (isGliding) this.#mark(EVENTS.born, WHEN.growing, "bubble");
    for (const hunters of [false, true]) {
      for (const [move, own] of all) if (own.isHunter === hunters) this.#drawMove(move, own);
    }
    if (isGliding) this.#mark(EVENTS.ate, WHEN.splash, "crumbs");
    if (isGliding) stage.redraw();
  }

  /** Where the creature of a cell is drawn just now, in cells.
   * @param {{x: number, y: number}} cell */
  placeOf({ x, y }) {
    const move = this.sea.glide.moveTo(x, y);
    return move ? this.#placeAlong(move) : { x, y };
  }

  /** The cell of the creature that is drawn over a cell, or else that cell.
   * @param {{x: number, y: number}} cell */
  cellShownAt(cell) {
    let [nearest, least] = [cell, 0.75];
    for (const move of this.#progress < 1 ? this.sea.glide.living : []) {
      const { x, y } = this.#placeAlong(move);
      const distance = Math.hypot(x - cell.x, y - cell.y);
      if (distance < least) [nearest, least] = [move, distance];
    }
    return nearest;
  }

  /** Draw nothing, as the cells are too small. */
  rest() {
    this.#progress = 1;
  }

  /** The cells say who is there, so a glide can only end in the world as it is.
   * @param {(Species | undefined)[]} looks @returns {Generator<[Move, Species]>} */
  *#inCells(looks) {
    const [{ window, codes }, { glide }] = [this.sea.cells, this.sea];
    for (let at = 0; at < window.width * window.height; at++) {
      const own = looks[codes[at]];
      if (!own?.isCreature) continue;
      const [x, y] = [window.x + (at % window.width), window.y + Math.floor(at / window.width)];
      yield [glide.moveTo(x, y) ?? stayingAt(x, y), own];
    }
  }

  /** Those who have died, or have swum out of the frame's cells.
   * @returns {Generator<[Move, Species]>} */
  *#unlisted() {
    const { glide, cells } = this.sea;
    const leaving = [...glide.living].filter(({ x, y }) => !cells.holds(x, y));
    for (const move of [...glide.dead, ...leaving]) if (move.looks) yield [move, move.looks];
  }

  /** It slows a little at each cell, so that the steps can be told apart. @param {Move} move */
  #placeAlong({ x, y, dx, dy }) {
    const left = 1 - (0.3 * this.#progress + 0.7 * eased(this.#progress));
    return { x: x - left * dx, y: y - left * dy };
  }

  /** One that crosses a wrapped edge is drawn on both sides.
   * @param {Move} move @param {Species} looks */
  #drawMove(move, looks) {
    const [{ x, y }, { width, height }] = [this.#placeAlong(move), this.sea.link.setup];
    const across = Math.floor((move.x - move.dx) / width) * width;
    const down = Math.floor((move.y - move.dy) / height) * height;
    this.#drawCreature(move, looks, x, y);
    if ((across || down) && this.#progress < 1) {
      this.#drawCreature(move, looks, x - across, y - down);
    }
  }

  /** @param {Move} move @param {Species} looks @param {number} x @param {number} y */
  #drawCreature(move, looks, x, y) {
    const { side, tilt } = headingAlong(move, this.#progress);
    const [size, opacity] = [sizeAlong(move, this.#progress), opacityAlong(move, this.#progress)];
    this.#lay(looks, { x, y, size, side, tilt, opacity });
  }

  /** A birth comes in a bubble, and a meal scatters crumbs. Each spreads and fades.
   * @param {number} event @param {Stretch} when @param {string} base the mark's figure */
  #mark(event, when, base) {
    const share = shareOf(when, this.#progress);
    const [size, opacity] = [0.4 + 0.6 * share ** 0.5, Math.min(1, 5 * share, 2.5 * (1 - share))];
    for (const { x, y, event: own, mealColour } of this.sea.glide.living) {
      if (own !== event) continue;
      const looks = { base, colour: mealColour ?? token("bubble") };
      this.#lay(looks, { x, y, size, side: 1, tilt: 0, opacity });
    }
  }

  /** @param {import("./sprites.js").Looks} looks
   * @param {import("./textures.js").Lie} lie with its place in cells, and 1 for its usual size */
  #lay(looks, { x, y, size, side, tilt, opacity }) {
    const { left, top, size: cell } = this.#grid;
    const [key, usual] = [looks.base + looks.colour, cell * reachOf(looks)];
    const texture = this.#textures.get(key) ?? textureOf(sprite(looks, Math.round(DETAIL * usual)));
    this.#textures.set(key, texture);
    const [across, down] = [left + (x + 0.5) * cell, top + (y + 0.5) * cell];
    lay(this.pixels, texture, { x: across, y: down, size: size * usual, side, tilt, opacity });
  }
}

/** @param {number} x @param {number} y @returns {Move} */
function stayingAt(x, y) {
  const heading = headingAt(x, y);
  return { x, y, dx: 0, dy: 0, event: EVENTS.swam, from: heading, to: heading, looks: undefined };
}

/** It turns first, and beats its tail as it goes. @param {Move} move @param {number} progress */
function headingAlong({ from, to, dx, dy }, progress) {
  if (progress >= 1) return to;
  const turned = eased(shareOf(WHEN.turning, progress));
  const side = from.side + (to.side - from.side) * turned;
  const beat = dx || dy ? TAIL_BEAT * Math.sin(2 * Math.PI * progress) : 0;
  return {
    side: Math.abs(side) < THINNEST ? THINNEST * to.side : side,
    tilt: from.tilt + (to.tilt - from.tilt) * turned + beat,
  };
}

/** @param {Move} move @param {number} progress */
function sizeAlong({ event }, progress) {
  if (event === EVENTS.swam) return 1;
  if (event === EVENTS.born) return eased(shareOf(WHEN.growing, progress));
  if (event === EVENTS.ate) return 1 + GULP * Math.sin(Math.PI * shareOf(WHEN.splash, progress));
  if (event === EVENTS.eaten) return 1 - shareOf(WHEN.swallowed, progress);
  return 1 - 0.3 * shareOf(WHEN.fading, progress);
}

/** @param {Move} move @param {number} progress */
function opacityAlong({ event }, progress) {
  return event === EVENTS.gone || event === EVENTS.aged ? 1 - shareOf(WHEN.fading, progress) : 1;
}

/** @param {Stretch} stretch @param {number} progress */
function shareOf([from, to], progress) {
  return Math.max(0, Math.min((progress - from) / (to - from), 1));
}

/** @param {number} share */
function eased(share) {
  return share * share * (3 - 2 * share);
}
