/** A chart as a picture for a report: over its legend, on an opaque ground. */

import { make } from "../dom.js";
import { token } from "../theme.js";

/** @import { Line } from "./chart.js" */

const LEGEND = { columnWidth: 220, rowHeight: 24, margin: 16 };

/** @param {HTMLCanvasElement} plot @param {{width: number, height: number}} size in CSS pixels
 * @param {Line[]} lines @param {string} caption under the plot */
export function withLegend(plot, size, lines, caption) {
  const { columnWidth, rowHeight, margin } = LEGEND;
  const [ratio, top] = [plot.width / size.width, size.height + 2 * margin + rowHeight];
  const [width, columns] = [size.width + 2 * margin, Math.floor(size.width / columnWidth)];
  const height = top + Math.ceil(lines.length / columns) * rowHeight;
  const canvas = make("canvas", { width: width * ratio, height: height * ratio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(ratio, ratio);
  Object.assign(context, { fillStyle: token("surface"), font: `14px ${token("font")}` });
  context.fillRect(0, 0, width, height);
  context.drawImage(plot, margin, margin, size.width, size.height);
  context.fillStyle = token("muted");
  context.fillText(caption, (width - context.measureText(caption).width) / 2, top - rowHeight);
  lines.forEach(({ label, colour, right, dashed }, nth) => {
    const x = 4 * margin + ((nth % columns) * (width - 6 * margin)) / columns;
    const y = top + Math.floor(nth / columns) * rowHeight;
    context.fillStyle = colour();
    context.fillRect(x, y - 7, 18, 4);
    context.fillStyle = token("surface");
    if (dashed) context.fillRect(x + 7, y - 7, 4, 4);
    context.fillStyle = token("text");
    context.fillText(right ? `${label} (right axis)` : label, x + 24, y, 195);
  });
  return canvas;
}
