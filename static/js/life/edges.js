/** A bounded board's border. Edges that are joined bear the same arrows, to be laid on each
 * other. */

import { token } from "../theme.js";

/** @import { Topology } from "./frame.js" */
/** @import { Rect } from "../world/geometry.js" */
/** @import { Stage } from "../world/stage.js" */

const ARROW = 6; // CSS pixels
const OFF_SCREEN = 5000; // device pixels; dashing a longer line than that is slow

/** @param {Stage} stage @param {Rect} area @param {string} edges @param {Topology} topology */
export function drawEdges(stage, area, edges, { size, twists, shifts }) {
  const { context, canvas, cellSize } = stage;
  const [x, y, width, height] = stage.box(area);
  const near = (/** @type {number} */ at) => Math.max(-OFF_SCREEN, Math.min(at, 2 * OFF_SCREEN));
  const [left, top, right, bottom] = [x, y, x + width, y + height].map(near);
  context.strokeStyle = token("muted");
  context.lineWidth = 2 * Math.round(devicePixelRatio);
  context.setLineDash(edges === "plane" ? [] : [6 * devicePixelRatio, 4 * devicePixelRatio]);
  context.strokeRect(left, top, right - left, bottom - top);
  if (edges === "plane") return;
  const across = size[0] ? x + width / 2 : canvas.width / 2;
  const down = size[1] ? y + height / 2 : canvas.height / 2;
  const [gap, isSphere] = [(ARROW + 4) * devicePixelRatio, edges === "sphere"];
  const [turned, upward] = twists.map((twist) => (twist ? -1 : 1));
  context.setLineDash([]);
  context.strokeStyle = token("accent");
  drawArrows(context, [across, top - gap], [1, 0], 1);
  drawArrows(context, [across - shifts[0] * cellSize, bottom + gap], [turned, 0], isSphere ? 2 : 1);
  drawArrows(context, [left - gap, down], [0, 1], isSphere ? 1 : 2);
  drawArrows(context, [right + gap, down - shifts[1] * cellSize], [0, upward], 2);
}

/** @param {CanvasRenderingContext2D} context @param {number[]} middle @param {number[]} way
 * @param {number} count */
function drawArrows(context, [x, y], [dx, dy], count) {
  const size = ARROW * devicePixelRatio;
  context.beginPath();
  for (let arrow = 0; arrow < count; arrow++) {
    const ahead = (1.2 * arrow + 1.1 - 0.6 * count) * size;
    const [tipX, tipY] = [x + dx * ahead, y + dy * ahead];
    context.moveTo(tipX - (dx + dy) * size, tipY - (dy + dx) * size);
    context.lineTo(tipX, tipY);
    context.lineTo(tipX - (dx - dy) * size, tipY - (dy - dx) * size);
  }
  context.stroke();
}
