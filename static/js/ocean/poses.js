/** How a sprite lies in its cell. One that was seen to swim faces that way.
 *
 * The rest would look like beads in ranks, so they follow a current that depends only on the cell.
 */

import { stampOf } from "./pixels.js";
import { reachOf, sprite } from "./sprites.js";

/** @import { Species } from "./frame.js" */
/** `side` is 1 for right and -1 for left; `tilt` is in radians, nose down.
 * @typedef {{side: number, tilt: number}} Heading */

const TILTS = [-0.42, 0, 0.42]; // radians
const STEEPEST = 0.85; // of a right angle, so that a diving fish still has a back and a belly
const SHADES = [0, 0.12];
const POSES = [false, true].flatMap((mirrored) =>
  TILTS.flatMap((tilt) => SHADES.map((shade) => ({ mirrored, tilt, shade }))),
);

/** One for each of POSES. Scenery stays upright.
 * @param {Species} species @param {number} cellSize */
export function stampsOf(species, cellSize) {
  const size = Math.round(cellSize * reachOf(species));
  const poses = POSES.map((pose) => (species.isCreature ? pose : { ...pose, tilt: 0 }));
  return poses.map((pose) => stampOf(sprite(species, size, pose)));
}

/** Its place in POSES. @param {number} x @param {number} y */
export function poseAt(x, y) {
  const chance = scatter(x, y);
  const mirrored = Math.sin(y / 6 + 1.5 * Math.sin(x / 17)) + 0.3 * chance < 0 ? 1 : 0;
  const tilt = Math.round(1 + 0.8 * Math.sin(x / 5 + y / 8) + 0.6 * chance);
  return (mirrored * TILTS.length + tilt) * SHADES.length + (scatter(y, x) < 0.2 ? 0 : 1);
}

/** That of the current. @param {number} x @param {number} y @returns {Heading} */
export function headingAt(x, y) {
  const { mirrored, tilt } = POSES[poseAt(x, y)];
  return { side: mirrored ? -1 : 1, tilt };
}

/** That of a move. @param {number} dx @param {number} dy @param {Heading} before */
export function headingOf(dx, dy, before) {
  if (!dx && !dy) return before;
  return { side: Math.sign(dx) || before.side, tilt: STEEPEST * Math.atan2(dy, Math.abs(dx)) };
}

/** How far below the middle of its cell a creature swims. @param {number} x @param {number} y */
export function driftAt(x, y) {
  return (x % 2 ? 0.17 : -0.17) + 0.08 * scatter(x + 1, y);
}

/** From -1 to 1, as if by chance. @param {number} x @param {number} y */
function scatter(x, y) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 2 ** 31;
}
