/** The food web: hunters above what they eat, with an arrow from each food to its eater. */

import { make } from "../dom.js";
import { token } from "../theme.js";
import { sprite } from "./sprites.js";

/** @import { Species } from "./frame.js" */

/** @typedef {Pick<Species, "name" | "label" | "spoken" | "base" | "colour">} Looks */
/** @typedef {Looks & {eats: string[]}} Diner */
/** @typedef {{x: number, y: number}} Point */

const [WIDTH, LEVEL_HEIGHT, SHARPNESS] = [300, 100, 3];
const [ICON, DETOUR] = [44, 120];
const [ABOVE, BELOW] = [18, 38]; // how far a diner and its label reach from its middle

/** @param {Species} species @returns {Diner} */
export function dinerOf(species) {
  return { ...species, eats: species.parameters.eats?.value ?? [] };
}

/** @param {Diner[]} diners */
export function foodWeb(diners) {
  const levels = levelsOf(diners);
  const height = Math.max(levels.length, 2) * LEVEL_HEIGHT;
  const meals = diners.flatMap((eater) => foodOf(eater, diners).map((food) => ({ eater, food })));
  const told = meals.map(({ eater, food }) => `${eater.label} eats ${food.spoken}`);
  const ariaLabel = `Food web: ${told.join("; ") || "nothing is eaten"}`;
  const size = { width: WIDTH * SHARPNESS, height: height * SHARPNESS };
  const canvas = make("canvas", { ...size, role: "img", ariaLabel });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(SHARPNESS, SHARPNESS);
  context.fillStyle = token("shallows");
  context.fillRect(0, 0, WIDTH, height);
  /** @param {Diner} diner */
  const placeOf = (diner) => {
    const level = levels.findIndex((peers) => peers.includes(diner));
    const room = WIDTH / levels[level].length;
    const y = height - (level + 0.55) * LEVEL_HEIGHT;
    return { x: (levels[level].indexOf(diner) + 0.5) * room, y, room };
  };
  for (const { eater, food } of meals)
    drawArrow(context, placeOf(food), placeOf(eater), eater.colour);
  for (const diner of diners) drawDiner(context, diner, placeOf(diner));
  return canvas;
}

/** @param {Diner} eater @param {Diner[]} diners */
function foodOf(eater, diners) {
  return diners.filter(({ name }) => eater.eats.includes(name));
}

/** From the bottom up. Those that eat each other share a level. @param {Diner[]} diners */
function levelsOf(diners) {
  const levels = [];
  for (let left = diners; left.length; ) {
    const above = left.filter((eater) => foodOf(eater, left).some((food) => food !== eater));
    const level = above.length < left.length ? left.filter((one) => !above.includes(one)) : left;
    levels.push(level);
    left = left.filter((one) => !level.includes(one));
  }
  return levels;
}

/** @param {CanvasRenderingContext2D} context
 * @param {Diner} diner @param {Point & {room: number}} place */
function drawDiner(context, diner, { x, y, room }) {
  const size = Math.min(ICON, room);
  const label = diner.eats.includes(diner.name) ? `${diner.label} ↺` : diner.label;
  context.drawImage(sprite(diner, ICON * SHARPNESS).canvas, x - size / 2, y - size / 2, size, size);
  Object.assign(context, { font: `600 12px ${token("font")}`, textAlign: "center", lineWidth: 4 });
  Object.assign(context, { fillStyle: token("text"), strokeStyle: token("shallows") });
  context.strokeText(label, x, y + 28, room - 4);
  context.fillText(label, x, y + 28, room - 4);
}

/** From above the food to below its eater's label. One that passes a level bends round it, and one
 * within a level arches over.
 * @param {CanvasRenderingContext2D} context
 * @param {Point} food @param {Point} eater @param {string} colour */
function drawArrow(context, food, eater, colour) {
  const levels = Math.round((food.y - eater.y) / LEVEL_HEIGHT);
  const lean = (eater.x - food.x) / 10;
  if (!levels && !lean) return;
  const from = { x: food.x + lean, y: food.y - ABOVE };
  const to = { x: eater.x - lean, y: eater.y + (levels ? BELOW : -ABOVE) };
  const via = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  if (!levels) via.y -= lean > 0 ? 50 : 25;
  if (levels > 1) via.x += from.x < WIDTH / 2 ? -DETOUR : DETOUR;
  context.save();
  Object.assign(context, { strokeStyle: colour, fillStyle: colour, lineWidth: 1.75 });
  context.stroke(new Path2D(`M${from.x} ${from.y}Q${via.x} ${via.y} ${to.x} ${to.y}`));
  context.translate(to.x, to.y);
  context.rotate(Math.atan2(to.y - via.y, to.x - via.x));
  context.fill(new Path2D("M3 0l-9-4.5v9z"));
  context.restore();
}
