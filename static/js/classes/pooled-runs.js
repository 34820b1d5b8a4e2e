/** The class's runs as one chart: a line for each pupil, and their mean. */

import { byId, counted, grouped, setText, shape } from "../dom.js";
import { scaleOf, shortestSpanFor } from "../scale.js";

/** @import { Figure, Series } from "../download-menu.js" */
/** @import { Showing } from "./pool.js" */
/** @import { Scale } from "../scale.js" */

/**
 * @typedef {object} Runs
 * @property {string[]} offered
 * @property {string} line
 * @property {number[]} times
 * @property {{name: string, values: (number | null)[]}[]} pupils
 * @property {(number | null)[]} mean
 */

const MARGIN = { left: 56, right: 24, top: 10, bottom: 24 };
const ROOM_FOR_NAMES = 70;
const COLOURS = { pupil: "#2b8cff", mean: "#16282e" };

/** @param {Runs} runs @param {Showing} showing */
export function drawRuns(runs, { names }) {
  const [box, height] = [byId("runs"), Math.max(180, Math.round(0.42 * innerHeight))];
  const [width, pupils] = [box.clientWidth, begun(runs)];
  const values = pupils.flatMap((pupil) => pupil.values.filter((value) => value !== null));
  const right = width - MARGIN.right - (names ? ROOM_FOR_NAMES : 0);
  const x = scaleOf([0, runs.times.at(-1) ?? 0], MARGIN.left, right);
  const y = scaleOf([0, ...values], height - MARGIN.bottom, MARGIN.top, shortestSpanFor(values));
  const lines = pupils.flatMap(({ name, values }) => {
    const path = shape("path", { class: "run", d: pathOf(runs.times, values, x, y) });
    return names ? [path, nameAtEnd(name, runs.times, values, x, y)] : [path];
  });
  const mean = shape("path", { class: "mean", d: pathOf(runs.times, runs.mean, x, y) });
  box.replaceChildren(shape("svg", { width, height }, ...axes(x, y), ...lines, mean));
  box.ariaLabel = `${runs.line}: a line for each pupil, and their mean`;
  setText(byId("runs-words"), captionOf(runs));
}

/** @param {Runs | null} runs @param {Showing} showing @returns {Figure} */
export function figureOfRuns(runs, { className }) {
  const x = runs?.times ?? [];
  /** @type {Series[]} */
  const series = (runs?.pupils ?? []).map(({ values }, nth) => ({
    label: nth ? "" : "Each pupil",
    colour: COLOURS.pupil,
    style: "faint",
    x,
    y: values,
  }));
  series.push({ label: "Mean", colour: COLOURS.mean, x, y: runs?.mean ?? [] });
  const y = { title: runs?.line ?? "", from_zero: true };
  return {
    title: `${className}: the class's runs`,
    caption: runs ? captionOf(runs) : "",
    panels: [{ kind: "plot", x: { title: "Step" }, y, series }],
  };
}

/** @param {Runs} runs */
function begun({ pupils }) {
  return pupils.filter(({ values }) => values.some((value) => value !== null));
}

/** @param {Runs} runs */
function captionOf(runs) {
  const { length } = begun(runs);
  if (!length) return "The pupils' charts will show here.";
  return `${counted(length, "pupil")}. The thick line is the mean of those who have reached each step.`;
}

/** A line breaks where nothing was measured, and a lone point is a dot.
 * @param {number[]} times @param {(number | null)[]} values @param {Scale} x @param {Scale} y */
function pathOf(times, values, x, y) {
  const pieces = values.map((value, nth) => {
    if (value === null) return "";
    const point = `${x.at(times[nth]).toFixed(1)} ${y.at(value).toFixed(1)}`;
    return (values[nth - 1] ?? null) === null ? `M${point}h.01` : `L${point}`;
  });
  return pieces.join("");
}

/** @param {string} name @param {number[]} times @param {(number | null)[]} values
 * @param {Scale} x @param {Scale} y */
function nameAtEnd(name, times, values, x, y) {
  const last = values.findLastIndex((value) => value !== null);
  const place = { x: x.at(times[last]) + 4, y: y.at(values[last] ?? 0) + 4 };
  return shape("text", { class: "name", translate: "no", ...place }, name);
}

/** @param {Scale} x @param {Scale} y */
function axes(x, y) {
  return [
    ...y.ticks.flatMap((tick) => [
      shape("path", { d: `M${x.from} ${y.at(tick)}H${x.to}` }),
      shape("text", { class: "left", x: x.from - 6, y: y.at(tick) + 4 }, grouped(tick)),
    ]),
    ...x.ticks.map((tick) => shape("text", { x: x.at(tick), y: y.from + 18 }, grouped(tick))),
  ];
}
