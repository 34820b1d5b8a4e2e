/** The pictures of fish, sharks, stones, coral, births and meals, in any colour and at any size. */

import { make } from "../dom.js";
import { channelsOf } from "../theme.js";

/** @typedef {{base: string, colour: string}} Looks */
/** @typedef {{body: string, dark: string, pale: string, fine: boolean}} Inks */
/** @typedef {(context: CanvasRenderingContext2D, inks: Inks) => void} Painter */

/** Each is drawn facing right in a square of 100, which is `reach` cells wide on the map.
 * @type {Record<string, {reach: number, paint: Painter}>} */
const FIGURES = {
  stone: { reach: 1.15, paint: stone },
  coral: { reach: 1.3, paint: coral },
  prey: { reach: 1.1, paint: fish },
  predator: { reach: 1.75, paint: shark },
  super_predator: { reach: 2, paint: orca },
  bubble: { reach: 1.15, paint: bubble },
  crumbs: { reach: 2, paint: crumbs },
};
const SMALLEST_DETAILED = 15; // pixels; below it, eyes and gills only blur the outline
const PORTRAIT_SIZE = 104;

/** @param {Looks} looks */
export function reachOf({ base }) {
  return FIGURES[base].reach;
}

/** @param {Looks} looks @param {number} size in pixels
 * @param {{mirrored?: boolean, tilt?: number, shade?: number}} pose */
export function sprite({ base, colour }, size, { mirrored = false, tilt = 0, shade = 0 } = {}) {
  const canvas = make("canvas", { width: size, height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.setTransform((mirrored ? -size : size) / 100, 0, 0, size / 100, size / 2, size / 2);
  context.rotate(tilt);
  context.translate(-50, -50);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  const [body, dark] = [mixed(colour, 0, shade), mixed(colour, 0, 0.25 + shade)];
  const inks = { body, dark, pale: mixed(colour, 255, 0.6), fine: size >= SMALLEST_DETAILED };
  FIGURES[base].paint(context, inks);
  return context;
}

/** For a legend or a button. @param {Looks} looks */
export function portrait(looks) {
  const { canvas } = sprite(looks, PORTRAIT_SIZE);
  return Object.assign(canvas, { className: "portrait", ariaHidden: "true" });
}

/** @type {Painter} */
function fish(context, { body, dark, pale, fine }) {
  fill(context, dark, "M40 50 5 26Q15 50 5 74Z");
  if (fine) fill(context, dark, "M42 34Q48 10 72 28ZM50 68Q48 86 68 72Z");
  fill(context, body, "M26 50C44 18 82 18 97 50 82 82 44 82 26 50Z");
  if (!fine) return;
  fill(context, pale, "M36 60Q68 66 94 56C78 79 52 79 36 60Z");
  stroke(context, dark, 2.5, "M71 37Q64 50 71 62");
  eye(context, 82, 45, 5.5);
}

/** @type {Painter} */
function shark(context, { body, dark, pale, fine }) {
  fill(context, fine ? dark : body, "M43 43Q48 33 45 20 60 27 68 41ZM70 58Q62 72 50 76L55 58Z");
  fill(context, body, "M100 52C88 36 50 35 20 48Q12 34 1 27 4 42 9 52 6 60 3 70 14 64 21 56Z");
  fill(context, body, "M20 50H99C90 66 50 68 20 56Z");
  if (!fine) return;
  fill(context, pale, "M34 58Q66 56 97 55C86 66 56 66 34 58Z");
  stroke(context, dark, 1.3, "M70 46Q68 50 70 54M74 46Q72 50 74 54M83 58Q89 59 93 57");
  eye(context, 86, 49, 2.4);
}

/** @type {Painter} */
function orca(context, { body, dark, pale, fine }) {
  fill(context, fine ? dark : body, "M46 38Q51 26 49 11 62 22 66 36ZM74 62Q70 80 56 79L60 62Z");
  fill(
    context,
    body,
    "M99 54C98 30 50 26 19 48Q12 38 1 37L9 52 1 66Q13 65 19 57C50 72 98 76 99 54Z",
  );
  fill(context, pale, "M44 63Q52 54 60 62 80 60 98 57C92 71 64 71 44 63Z");
  if (!fine) return;
  fill(context, "#ffffff", "M70 45Q76 39 84 45 77 50 70 45Z");
  eye(context, 88, 50, 2.2);
}

/** @type {Painter} */
function stone(context, { body, dark, pale, fine }) {
  fill(context, body, "M6 72Q4 48 22 30 36 14 58 18 80 22 90 46 99 66 92 80 50 94 12 84Z");
  fill(context, dark, "M6 72Q56 82 90 46 99 66 92 80 50 94 12 84Z");
  if (fine) stroke(context, pale, 5, "M24 44Q34 28 50 28");
}

/** @type {Painter} */
function coral(context, { body, dark, pale, fine }) {
  const boughs = "M50 90Q46 72 28 62T8 42M50 90Q56 70 72 62T92 40M50 88Q52 62 42 46T34 14";
  const twigs = "M48 60Q60 48 62 36T66 12M28 62Q30 44 20 24M72 62Q70 44 82 22";
  const sprigs = "M40 42Q50 32 50 20M36 68Q22 74 9 66M66 67Q80 74 92 65";
  stroke(context, fine ? dark : body, fine ? 7 : 9, fine ? twigs + sprigs : twigs);
  stroke(context, body, fine ? 8 : 10, `${boughs}M38 92H62`);
  const tips = ["8 42", "92 40", "34 14", "66 12", "20 24", "82 22", "50 20", "9 66", "92 65"];
  const polyps = tips.map((tip) => `M${tip}h.1`).join("");
  if (!fine) return;
  stroke(context, body, 12, polyps);
  stroke(context, pale, 6, polyps);
}

/** @type {Painter} */
function bubble(context, { body }) {
  fill(context, body.replace(")", ",0.25)"), "M4 50A46 46 0 1 1 4 50.1Z");
  stroke(context, body, 5, "M4 50A46 46 0 1 1 4 50.1Z");
}

/** @type {Painter} */
function crumbs(context, { body }) {
  stroke(context, body, 12, "M93 50h.1M40 8h.1M11 69h.1M41 92h.1");
  stroke(context, body, 9, "M77 16h.1M11 31h.1M77 84h.1");
}

/** @param {CanvasRenderingContext2D} context @param {string} colour @param {string} path */
function fill(context, colour, path) {
  context.fillStyle = colour;
  context.fill(new Path2D(path));
}

/** @param {CanvasRenderingContext2D} context
 * @param {string} strokeStyle @param {number} lineWidth @param {string} path */
function stroke(context, strokeStyle, lineWidth, path) {
  Object.assign(context, { strokeStyle, lineWidth }).stroke(new Path2D(path));
}

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y
 * @param {number} r */
function eye(context, x, y, r) {
  stroke(context, "#ffffff", 2 * r, `M${x} ${y}h.01`);
  stroke(context, "#10222b", 1.2 * r, `M${x + r / 5} ${y}h.01`);
}

/** @param {string} one @param {string} other */
export function distanceBetween(one, other) {
  return Math.hypot(...channelsOf(one).map((own, nth) => own - channelsOf(other)[nth]));
}

/** @param {string} colour @param {number} grey @param {number} share of the grey */
function mixed(colour, grey, share) {
  return `rgb(${channelsOf(colour).map((channel) => channel + (grey - channel) * share)})`;
}
