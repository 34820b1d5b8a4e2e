/** How a sprite lies in its cell. Fish in ranks would look like beads, so they follow a current.
 *
 * It is for the eye alone: a creature has no heading, and all this depends only on the cell.
 */

import { stampOf } from "./pixels.js";
import { reachOf, sprite } from "./sprites.js";

/** @import { Species } from "./frame.js" */

const TILTS = [-0.42, 0, 0.42]; // radians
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

/** How far below the middle of its cell a creature swims. @param {number} x @param {number} y */
export function driftAt(x, y) {
  return (x % 2 ? 0.17 : -0.17) + 0.08 * scatter(x + 1, y);
}

/** From -1 to 1, as if by chance. @param {number} x @param {number} y */
function scatter(x, y) {
  const mixed = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 15), 0x2c1b3c6d) / 2 ** 31;
}
