/** The map as a picture for a report: under its line if it has one, with its axes and its
 * legend. */

import { make } from "../dom.js";
import { token } from "../theme.js";
import { facts } from "./facts.js";
import { lineOf } from "./line.js";
import { figure } from "./measures.js";

/** @import { Axis } from "./facts.js" */
/** @import { Group, Look, Stripe } from "./measures.js" */
/** @import { Numbers } from "./line.js" */

const [WIDTH, LEFT, RIGHT, TOP] = [900, 90, 876, 52]; // pixels
const HEIGHTS = { map: 440, lonelyRow: 44, line: 280, axis: 62, legendRow: 26 };
const SHARPNESS = 2;

/** @param {string} title @param {Axis[]} axes @param {Look[]} looks by setting
 * @param {Group[]} legend @param {Numbers | null} numbers for a line */
export function pictureOf(title, axes, looks, legend, numbers) {
  const top = TOP + (numbers ? HEIGHTS.line : 0);
  const bottom = top + (axes[1] ? HEIGHTS.map : HEIGHTS.lonelyRow);
  const height = bottom + HEIGHTS.axis + legend.length * HEIGHTS.legendRow + 8;
  const canvas = make("canvas", { width: WIDTH * SHARPNESS, height: height * SHARPNESS });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(SHARPNESS, SHARPNESS);
  Object.assign(pen, { fillStyle: token("surface"), textBaseline: "middle" });
  pen.fillRect(0, 0, WIDTH, height);
  write(pen, title, WIDTH / 2, TOP / 2, { size: 17, bold: true });
  const size = {
    width: (RIGHT - LEFT) / axes[0].values.length,
    height: (bottom - top) / (axes[1]?.values.length ?? 1),
  };
  if (numbers) drawLine(pen, numbers, size.width);
  drawTiles(pen, looks, axes[1]?.values.length ?? 1, bottom, size);
  drawAxes(pen, axes, bottom, size);
  for (const [nth, group] of legend.entries()) {
    drawGroup(pen, group, bottom + HEIGHTS.axis + (nth + 0.5) * HEIGHTS.legendRow);
  }
  return canvas;
}

/** @param {CanvasRenderingContext2D} pen @param {Look[]} looks @param {number} rows
 * @param {number} bottom @param {{width: number, height: number}} size of a tile */
function drawTiles(pen, looks, rows, bottom, { width, height }) {
  const gap = Math.min(width, height) > 20 ? 3 : 1;
  for (const [setting, { stripes, text }] of looks.entries()) {
    const x = LEFT + Math.floor(setting / rows) * width;
    const y = bottom - ((setting % rows) + 1) * height;
    paint(pen, stripes, x + gap / 2, y + gap / 2, width - gap, height - gap);
    const room = write(pen, text, 0, -100, {}) + 10;
    if (!text || room > width - gap || height < 22) continue;
    pen.fillStyle = token("surface");
    pen.fillRect(x + (width - room) / 2, y + height / 2 - 9, room, 18);
    write(pen, text, x + width / 2, y + height / 2, {});
  }
}

/** As many values as there is room for. @param {CanvasRenderingContext2D} pen @param {Axis[]} axes
 * @param {number} bottom @param {{width: number, height: number}} size of a tile */
function drawAxes(pen, [across, up], bottom, { width, height }) {
  const longest = Math.max(...across.values.map((value) => `${value}`.length));
  for (const [nth, value] of across.values.entries()) {
    if (nth % Math.ceil((8 * longest + 8) / width)) continue;
    write(pen, `${value}`, LEFT + (nth + 0.5) * width, bottom + 14, {});
  }
  write(pen, across.label, (LEFT + RIGHT) / 2, bottom + 38, { bold: true });
  if (!up) return;
  for (const [nth, value] of up.values.entries()) {
    if (nth % Math.ceil(16 / height)) continue;
    write(pen, `${value}`, LEFT - 6, bottom - (nth + 0.5) * height, { align: "right" });
  }
  pen.save();
  pen.rotate(-Math.PI / 2);
  write(pen, up.label, HEIGHTS.map / 2 - bottom, 22, { bold: true });
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Numbers} numbers
 * @param {number} width of a tile */
function drawLine(pen, numbers, width) {
  const across = (/** @type {number} */ nth) => LEFT + (nth + 0.5) * width;
  const { y, paths, words } = lineOf(numbers, across, TOP + HEIGHTS.line - 14, TOP + 28);
  write(pen, words, WIDTH / 2, TOP + 4, {});
  for (const tick of y.ticks) {
    pen.fillStyle = token("line");
    pen.fillRect(LEFT, y.at(tick), RIGHT - LEFT, 1);
    write(pen, figure(tick), LEFT - 6, y.at(tick), { align: "right" });
  }
  /** @param {string} path @param {string} colour @param {number} lineWidth */
  const stroke = (path, colour, lineWidth, globalAlpha = 1) => {
    Object.assign(pen, { strokeStyle: token(colour), lineWidth, globalAlpha, lineCap: "round" });
    pen.stroke(new Path2D(path));
  };
  Object.assign(pen, { fillStyle: token("accent"), globalAlpha: 0.16 }).fill(
    new Path2D(paths.band),
  );
  stroke(paths.dots, "accent", 6, 0.5);
  stroke(paths.mean, "accent", 2.5);
  stroke(paths.crosses, "danger", 1.5);
}

/** @param {CanvasRenderingContext2D} pen @param {Group} group @param {number} y */
function drawGroup(pen, { title, entries }, y) {
  let x = 40 + write(pen, title, 24, y, { bold: true, align: "left", most: 470 });
  for (const { before = "", stripes, label } of entries) {
    const width = stripes.length > 1 ? 100 : 12;
    if (before) x += 6 + write(pen, before, x, y, { align: "left" });
    paint(pen, stripes, x, y - 6, width, 12);
    x += width + 22 + write(pen, label, x + width + 6, y, { align: "left" });
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Stripe[]} stripes
 * @param {number} x @param {number} y @param {number} width @param {number} height */
function paint(pen, stripes, x, y, width, height) {
  pen.fillStyle = token("raised");
  pen.fillRect(x, y, width, height);
  for (const { colour, isHatched, end } of stripes.toReversed()) {
    pen.fillStyle = isHatched ? hatched(pen, colour) : colour;
    pen.fillRect(x, y, width * end, height);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour */
function hatched(pen, colour) {
  const swatch = make("canvas", { width: 8, height: 8 });
  const context = /** @type {CanvasRenderingContext2D} */ (swatch.getContext("2d"));
  Object.assign(context, { fillStyle: colour, strokeStyle: facts.hatching }).fillRect(0, 0, 8, 8);
  context.stroke(new Path2D("M0 8L8 0"));
  return pen.createPattern(swatch, "repeat") ?? colour;
}

/** Gives the width that it took. @param {CanvasRenderingContext2D} pen @param {string} words
 * @param {number} x @param {number} y
 * @param {{size?: number, bold?: boolean, align?: CanvasTextAlign, most?: number}} style */
function write(pen, words, x, y, { size = 13, bold = false, align = "center", most = WIDTH - 32 }) {
  const font = `${bold ? 600 : 400} ${size}px ${token("font")}`;
  Object.assign(pen, { font, fillStyle: token("text"), textAlign: align }).fillText(
    words,
    x,
    y,
    most,
  );
  return Math.min(pen.measureText(words).width, most);
}
