/** The latest step as motion: where each creature came from, what befell it, and its heading.
 *
 * A glide leads from the world before the step to the present one, and is shown only if the page
 * has just shown the former. What it leaves behind is the way that each creature faces.
 */

/** @import { Cells } from "./cells.js" */
/** @import { Link, Species } from "./frame.js" */
/** @import { Heading } from "./poses.js" */
/** @typedef {import("../world/frame.js").Frame<import("./frame.js").Ocean>} Frame */

import { headingAt, headingOf } from "./poses.js";

/**
 * @typedef {object} Move a creature came by (dx, dy) to the cell (x, y)
 * @property {number} x
 * @property {number} y
 * @property {number} dx
 * @property {number} dy
 * @property {number} event
 * @property {Species | undefined} looks before the step, if it was in sight
 * @property {Heading} from
 * @property {Heading} to
 * @property {string} [mealColour] that of what it ate, if that is known
 */

/** The first five are those of webapp/worlds/ocean/motion.py. */
export const EVENTS = { swam: 0, ate: 1, born: 2, gone: 3, aged: 4, eaten: 5 };
export const FASTEST_GLIDE = 10; // steps a second

const NUMBERS_A_MOVE = 5;
const MILLISECONDS = { aStepByHand: 450, longest: 900 };
const SHARE_OF_A_STEP = 0.97; // so that a glide has ended when the next frame comes
const FARTHEST_FLIGHT = 3; // cells, at the greatest speed
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Glide {
  /** Those of the living, by their present cells. @type {Map<number, Move>} */
  #moves = new Map();
  /** Those who died in the step. @type {Move[]} */
  dead = [];
  #shown = { time: Number.NaN, edition: 0 };
  #began = 0;
  #lasts = 0;

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** Whether steps come slowly enough to be shown as motion. */
  get isSlow() {
    const { playing = false, speed = null } = this.link.frame ?? {};
    return !playing || (speed ?? Infinity) <= FASTEST_GLIDE;
  }

  /** From 0, at the world before the step, to 1. */
  get progress() {
    return this.#lasts ? Math.min((performance.now() - this.#began) / this.#lasts, 1) : 1;
  }

  get living() {
    return this.#moves.values();
  }

  /** The move that led to a cell. @param {number} x @param {number} y */
  moveTo(x, y) {
    return this.#moves.get(keyOf(x, y));
  }

  /** Take a frame. One of the same step, as after a pan or a stroke, lets the glide go on.
   * @param {Frame} frame @param {Cells} earlier the cells of the frame before
   * @param {(Species | undefined)[]} looks by their codes in that frame */
  take(frame, earlier, looks) {
    const [time, { edition }] = [Number(frame.time), this.link.setup];
    const steps = edition === this.#shown.edition ? time - this.#shown.time : Number.NaN;
    this.#shown = { time, edition };
    if (steps === 0) return;
    const moves = steps === 1 ? this.#read(frame, earlier, looks) : [];
    const living = moves.filter(({ event }) => event < EVENTS.gone);
    this.#moves = new Map(living.map((move) => [keyOf(move.x, move.y), move]));
    this.dead = moves.filter(({ event }) => event >= EVENTS.gone);
    this.#leadPreyToHunters(living);
    this.#began = performance.now();
    this.#lasts = moves.length && !reducedMotion.matches ? durationOf(frame) : 0;
  }

  /** @param {Frame} frame @param {Cells} earlier @param {(Species | undefined)[]} looks
   * @returns {Move[]} */
  #read({ picture: { movesAt }, pixels }, earlier, looks) {
    if (movesAt === undefined) return [];
    const numbers = new Int16Array(pixels.slice(movesAt).buffer);
    const { width, height } = this.link.setup;
    return Array.from({ length: numbers.length / NUMBERS_A_MOVE }, (_, nth) => {
      const [x, y, dx, dy, event] = numbers.subarray(nth * NUMBERS_A_MOVE);
      const [oldX, oldY] = [(x - dx + width) % width, (y - dy + height) % height];
      const from = this.moveTo(oldX, oldY)?.to ?? headingAt(oldX, oldY);
      const to = headingOf(dx, dy, from);
      return { x, y, dx, dy, event, from, to, looks: looks[earlier.codeAt(oldX, oldY)] };
    });
  }

  /** A fish may swim before it is caught, and the dead leave no record of that. So it is shown
   * going to a hunter's cell only if no other fish, and no other hunter, fits.
   * @param {Move[]} living */
  #leadPreyToHunters(living) {
    const farthest = living.reduce((far, { dx, dy }) => Math.max(far, dx, -dx, dy, -dy), 1);
    const reach = Math.min(farthest, FARTHEST_FLIGHT);
    const dead = new Map(this.dead.map((move) => [keyOf(move.x, move.y), move]));
    const hunters = living.filter(({ event }) => event === EVENTS.ate);
    for (const hunter of hunters) catchBy(hunter, foodNear(hunter, dead, 0)[0]);
    const chasers = hunters.filter(({ mealColour }) => !mealColour);
    const choices = chasers.map((hunter) => foodNear(hunter, dead, reach));
    const all = choices.flat();
    choices.forEach(([prey, other], nth) => {
      if (!other && all.indexOf(prey) === all.lastIndexOf(prey)) catchBy(chasers[nth], prey);
    });
  }
}

/** List the dead that a hunter may have eaten. One that was due to die of age did not swim first.
 * @param {Move} hunter @param {Map<number, Move>} dead by cell @param {number} reach */
function foodNear({ x, y, looks }, dead, reach) {
  const [diet, found] = [looks?.parameters.eats?.value ?? [], /** @type {Move[]} */ ([])];
  for (let dy = -reach; dy <= reach; dy++) {
    for (let dx = -reach; dx <= reach; dx++) {
      const prey = dead.get(keyOf(x + dx, y + dy));
      if (prey && (!reach || prey.event === EVENTS.gone)) found.push(prey);
    }
  }
  return found.filter((prey) => diet.includes(prey.looks?.name));
}

/** @param {Move} hunter @param {Move | undefined} prey */
function catchBy(hunter, prey) {
  if (!prey) return;
  const [{ x, y }, dx, dy] = [hunter, hunter.x - prey.x, hunter.y - prey.y];
  Object.assign(prey, { x, y, dx, dy, event: EVENTS.eaten, to: headingOf(dx, dy, prey.from) });
  hunter.mealColour = prey.looks?.colour;
}

/** In milliseconds. @param {Frame} frame */
function durationOf({ playing, speed }) {
  if (!playing) return MILLISECONDS.aStepByHand;
  return Math.min((SHARE_OF_A_STEP * 1000) / (speed ?? Infinity), MILLISECONDS.longest);
}

/** @param {number} x @param {number} y */
function keyOf(x, y) {
  return y * 2 ** 15 + x;
}
