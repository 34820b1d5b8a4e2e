/** The phase plot: all hunters against all prey, as a trail that fades into the past. */

import { grouped } from "../dom.js";
import { scaleOf } from "../scale.js";
import { token } from "../theme.js";

/** @import { Plot } from "../download-menu.js" */
/** @import { Scale } from "../scale.js" */

const MARGIN = { left: 52, right: 16, top: 10, bottom: 38 };
const SHADES = 12;
const SMOOTHED_STEPS = 12;

/** Hunters breed in cohorts, whose ripple would hide the loop. So each point is a running mean.
 * @param {number[][]} rows the step, prey and predators @returns {[number, number][]} */
export function smoothed(rows) {
  return rows.map(([now], nth) => {
    const before = rows.slice(Math.max(nth + 1 - SMOOTHED_STEPS, 0), nth + 1);
    const near = before.filter(([time]) => now - time < SMOOTHED_STEPS);
    const mean = (/** @type {number} */ column) =>
      near.reduce((total, row) => total + row[column], 0) / near.length;
    return [mean(1), mean(2)];
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {[number, number][]} trail prey and predators, oldest first
 * @param {number[][]} orbit likewise, by the equations
 * @param {number[][]} kept likewise, of the run that is kept for comparison
 * @param {{width: number, height: number, ratio: number}} size
 */
export function drawPhase(canvas, trail, orbit, kept, { width, height, ratio }) {
  Object.assign(canvas, { width: width * ratio, height: height * ratio });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(ratio, ratio);
  context.fillStyle = token("surface");
  context.fillRect(0, 0, width, height);
  const x = scaleOf(
    [...trail, ...orbit, ...kept].map(([prey]) => prey),
    MARGIN.left,
    width - MARGIN.right,
  );
  const y = scaleOf(
    [...trail, ...orbit, ...kept].map(([, hunters]) => hunters),
    height - MARGIN.bottom,
    MARGIN.top,
  );
  drawAxes(context, x, y);
  drawKept(
    context,
    kept.map(([prey, hunters]) => [x.at(prey), y.at(hunters)]),
  );
  drawTrail(
    context,
    trail.map(([prey, hunters]) => [x.at(prey), y.at(hunters)]),
  );
  drawOrbit(
    context,
    orbit.map(([prey, hunters]) => [x.at(prey), y.at(hunters)]),
  );
}

/** @param {CanvasRenderingContext2D} context
 * @param {Scale} x @param {Scale} y */
function drawAxes(context, x, y) {
  context.fillStyle = token("line");
  for (const tick of x.ticks) context.fillRect(Math.round(x.at(tick)), y.to, 1, y.from - y.to);
  for (const tick of y.ticks) context.fillRect(x.from, Math.round(y.at(tick)), x.to - x.from, 1);
  Object.assign(context, { fillStyle: token("muted"), font: `11px ${token("font")}` });
  context.textAlign = "right";
  for (const tick of y.ticks) context.fillText(grouped(tick), x.from - 5, y.at(tick) + 4, 32);
  context.textAlign = "center";
  for (const tick of x.ticks) context.fillText(grouped(tick), x.at(tick), y.from + 15, 32);
  context.fillText("All prey", (x.from + x.to) / 2, y.from + 32);
  context.save();
  context.rotate(-Math.PI / 2);
  context.fillText("All predators", -(y.from + y.to) / 2, 11);
  context.restore();
}

/** It is grey, as the present trail fades too.
 * @param {CanvasRenderingContext2D} context @param {number[][]} points */
function drawKept(context, points) {
  Object.assign(context, { strokeStyle: token("muted"), lineWidth: 1.5, globalAlpha: 0.35 });
  if (points.length) context.stroke(new Path2D(`M${points.join(" ")}`));
}

/** @param {CanvasRenderingContext2D} context @param {number[][]} points */
function drawTrail(context, points) {
  const length = Math.ceil(points.length / SHADES);
  Object.assign(context, { strokeStyle: token("accent"), lineWidth: 1.5, lineJoin: "round" });
  for (let first = 0; first < points.length; first += length) {
    context.globalAlpha = 0.12 + 0.88 * Math.min((first + length) / points.length, 1) ** 3;
    context.stroke(new Path2D(`M${points.slice(first, first + length + 1).join(" ")}`));
  }
  Object.assign(context, { strokeStyle: token("text"), lineWidth: 9, lineCap: "round" });
  if (points.length) context.stroke(new Path2D(`M${points.at(-1)}h.01`));
}

/** @param {CanvasRenderingContext2D} context @param {number[][]} points */
function drawOrbit(context, points) {
  Object.assign(context, {
    strokeStyle: token("guide"),
    lineWidth: 2,
    globalAlpha: 1,
    lineCap: "butt",
  });
  context.setLineDash([6, 4]);
  if (points.length) context.stroke(new Path2D(`M${points.join(" ")}`));
}

/** The same plot, to download.
 * @param {number[][]} trail @param {number[][]} orbit @param {number[][]} kept
 * @returns {Plot} */
export function plotOfPhase(trail, orbit, kept) {
  /** @param {number[][]} points */
  const along = (points) => ({ x: points.map(([x]) => x), y: points.map(([, y]) => y) });
  /** @type {Plot["series"]} */
  const series = [
    { label: "Measured", colour: token("accent"), ...along(trail) },
    { label: "The last step", colour: token("text"), style: "dots", ...along(trail.slice(-1)) },
    { label: "By the equations", colour: token("guide"), style: "dashed", ...along(orbit) },
    { label: "The kept run", colour: token("muted"), style: "faint", ...along(kept) },
  ];
  const drawn = series.filter(({ x }) => x.length);
  return { kind: "plot", x: { title: "All prey" }, y: { title: "All predators" }, series: drawn };
}
