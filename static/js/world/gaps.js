/** How a chart shows what it did not measure: hatching, a dot for each true sample, and no line. */

import { token } from "../theme.js";
import { isGap } from "./series.js";

/** @import uPlot from "../../vendor/uplot.js" */
/** @import { Row } from "./series.js" */
/** Between two rows, and between two places on the canvas.
 * @typedef {{first: number, last: number, left: number, right: number}} Gap */

const SHORTEST_LINE = 3; // pixels; gaps with less between them are shown as one
const HATCH_SPACING = 9;
const DOT_RADIUS = { alone: 2.5, amongMany: 1.1 };

/** @param {uPlot} plot @param {Row[]} rows @returns {Gap[]} */
export function gapsOf(plot, rows) {
  /** @type {Gap[]} */
  const gaps = [];
  const at = (/** @type {number} */ nth) => Math.round(plot.valToPos(rows[nth][0], "x", true));
  for (let last = 1; last < rows.length; last++) {
    if (!isGap(rows[last - 1], rows[last])) continue;
    const [[left, right], before] = [withinPlot(plot, [at(last - 1), at(last)]), gaps.at(-1)];
    if (before && left - before.right < SHORTEST_LINE) Object.assign(before, { last, right });
    else gaps.push({ first: last - 1, last, left, right });
  }
  return gaps;
}

/** Cut a span of the canvas to the plot. On a zoomed chart it may reach far beyond.
 * @param {uPlot} plot @param {number[]} span @returns {[number, number]} */
export function withinPlot({ bbox: { left, width } }, span) {
  const [from, to] = span.map((x) => Math.min(Math.max(x, left), left + width));
  return [from, to];
}

/** In order and without overlaps, as uPlot needs them. @param {uPlot.Series.Gaps} spans */
export function joined(spans) {
  /** @type {uPlot.Series.Gaps} */
  const apart = [];
  for (const [left, right] of spans.toSorted(([a], [b]) => a - b)) {
    const before = apart.at(-1);
    if (before && left <= before[1]) before[1] = Math.max(before[1], right);
    else apart.push([left, right]);
  }
  return apart;
}

/** @param {uPlot} plot @param {Gap[]} gaps @param {string[]} colours of the lines */
export function drawGaps(plot, gaps, colours) {
  for (const gap of gaps) {
    hatch(plot, gap);
    for (const [nth, colour] of colours.entries()) drawSamples(plot, gap, nth + 1, colour);
    caption(plot, gap);
  }
}

/** @param {uPlot} plot @param {Gap} gap */
function hatch({ ctx, bbox: { top, height } }, { left, right }) {
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, top, right - left, height);
  ctx.clip();
  ctx.beginPath();
  for (let x = left - height; x < right; x += HATCH_SPACING * devicePixelRatio) {
    ctx.moveTo(x, top + height);
    ctx.lineTo(x + height, top);
  }
  Object.assign(ctx, { strokeStyle: token("line"), lineWidth: devicePixelRatio });
  ctx.stroke();
  ctx.restore();
}

/** @param {uPlot} plot @param {Gap} gap */
function caption({ ctx, bbox }, { first, last, left, right }) {
  const [words, size] = [last - first > 1 ? "samples only" : "jumped over", 11 * devicePixelRatio];
  ctx.save();
  Object.assign(ctx, { font: `${size}px ${token("font")}`, textAlign: "center" });
  Object.assign(ctx, { textBaseline: "top", fillStyle: token("muted") });
  Object.assign(ctx, { strokeStyle: token("surface"), lineWidth: size / 2, lineJoin: "round" });
  if (ctx.measureText(words).width + size < right - left) {
    ctx.strokeText(words, (left + right) / 2, bbox.top + 2);
    ctx.fillText(words, (left + right) / 2, bbox.top + 2);
  }
  ctx.restore();
}

/** @param {uPlot} plot @param {Gap} gap @param {number} line @param {string} colour */
function drawSamples(plot, { first, last, left, right }, line, colour) {
  const [{ ctx, data }, { scale = "" }] = [plot, plot.series[line]];
  const isCrowded = right - left < 4 * DOT_RADIUS.alone * (last - first) * devicePixelRatio;
  const radius = DOT_RADIUS[isCrowded ? "amongMany" : "alone"] * devicePixelRatio;
  ctx.save();
  ctx.beginPath();
  for (let nth = first; nth <= last; nth++) {
    const value = data[line][nth];
    if (value == null) continue;
    const [x, y] = [plot.valToPos(data[0][nth], "x", true), plot.valToPos(value, scale, true)];
    ctx.roundRect(x - radius, y - radius, 2 * radius, 2 * radius, isCrowded ? 0 : radius);
  }
  ctx.fillStyle = colour;
  ctx.fill();
  ctx.restore();
}
