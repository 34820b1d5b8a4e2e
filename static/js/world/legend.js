/** A chart as a picture for a report: over its legend, on an opaque ground. */

import { make } from "../dom.js";
import { token } from "../theme.js";

/** @import { Line } from "./chart.js" */

export const PICTURE = { width: 1200, height: 440 };
const LEGEND = { columns: 5, rowHeight: 24, margin: 16 };

/** @param {HTMLCanvasElement} plot @param {Line[]} lines @param {string} timeName */
export function withLegend(plot, lines, timeName) {
  const { columns, rowHeight, margin } = LEGEND;
  const [ratio, top] = [plot.width / PICTURE.width, PICTURE.height + 2 * margin + rowHeight];
  const width = PICTURE.width + 2 * margin;
  const height = top + Math.ceil(lines.length / columns) * rowHeight;
  const canvas = make("canvas", { width: width * ratio, height: height * ratio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(ratio, ratio);
  Object.assign(context, { fillStyle: token("surface"), font: `14px ${token("font")}` });
  context.fillRect(0, 0, width, height);
  context.drawImage(plot, margin, margin, PICTURE.width, PICTURE.height);
  context.fillStyle = token("muted");
  context.fillText(timeName, width / 2 - margin, top - rowHeight);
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
