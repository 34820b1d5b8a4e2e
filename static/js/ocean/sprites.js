/** The pictures of fish, sharks, stones and coral, in any colour and at any size. */

import { make } from "../dom.js";

/** @typedef {{base: string, colour: string}} Looks */
/** @typedef {{body: string, dark: string, pale: string, fine: boolean}} Inks */
/** @typedef {(context: CanvasRenderingContext2D, inks: Inks) => void} Painter */

/** Each is drawn facing right in a square of 100, which is `reach` cells wide on the map.
 * @type {Record<string, {reach: number, paint: Painter}>} */
const FIGURES = {
  stone: { reach: 1.15, paint: stone },
  coral: { reach: 1.3, paint: coral },
  prey: { reach: 1.05, paint: fish },
  predator: { reach: 1.75, paint: shark },
  super_predator: { reach: 2, paint: orca },
};
const SMALLEST_DETAILED = 15; // pixels; below it, eyes and gills only blur the outline
const PORTRAIT_SIZE = 104;

/** @param {Looks} looks */
export function reachOf({ base }) {
  return FIGURES[base].reach;
}

/** @param {Looks} looks @param {number} size in pixels */
export function sprite({ base, colour }, size, mirrored = false) {
  const canvas = make("canvas", { width: size, height: size });
  const context = /** @type {CanvasRenderingContext2D} */ (
    canvas.getContext("2d", { willReadFrequently: true })
  );
  context.setTransform((mirrored ? -size : size) / 100, 0, 0, size / 100, mirrored ? size : 0, 0);
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  const [dark, pale] = [mixed(colour, 0, 0.3), mixed(colour, 255, 0.6)];
  FIGURES[base].paint(context, { body: colour, dark, pale, fine: size >= SMALLEST_DETAILED });
  return context;
}

/** For a legend or a button. @param {Looks} looks */
export function portrait(looks) {
  const { canvas } = sprite(looks, PORTRAIT_SIZE);
  return Object.assign(canvas, { className: "portrait", ariaHidden: "true" });
}

/** @type {Painter} */
function fish(context, { body, dark, pale, fine }) {
  fill(context, fine ? dark : body, "M38 50 2 24Q12 50 2 76Z");
  if (fine) fill(context, dark, "M42 34Q48 10 72 28ZM50 68Q48 86 68 72Z");
  fill(context, body, "M26 50C44 18 82 18 99 50 82 82 44 82 26 50Z");
  if (!fine) return;
  fill(context, pale, "M36 60Q68 66 95 56C78 79 52 79 36 60Z");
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
function coral(context, { body, pale, fine }) {
  const branches = "M50 92V52Q50 36 42 14M50 74Q20 70 16 38M50 66Q80 62 84 30M50 46Q62 38 66 16";
  stroke(context, body, fine ? 11 : 14, branches);
  if (!fine) return;
  stroke(context, body, 9, "M28 65Q34 52 32 42M72 57Q84 64 92 56");
  stroke(context, pale, 6, "M42 14h.1M16 38h.1M84 30h.1M66 16h.1M32 42h.1M92 56h.1");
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

/** @param {CanvasRenderingContext2D} context @param {number} x @param {number} y @param {number} r */
function eye(context, x, y, r) {
  stroke(context, "#ffffff", 2 * r, `M${x} ${y}h.01`);
  stroke(context, "#10222b", 1.2 * r, `M${x + r / 5} ${y}h.01`);
}

/** @param {string} colour #rrggbb @param {number} grey @param {number} share of the grey */
function mixed(colour, grey, share) {
  const channels = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return `rgb(${channels.map((channel) => channel + (grey - channel) * share)})`;
}
