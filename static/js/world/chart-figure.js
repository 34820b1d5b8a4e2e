/** A live chart as a figure to download, with all that is drawn on it. */

import { grouped } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { valueIn } from "./chart.js";
import { exactly, isGap, withBreaks } from "./series.js";
import { worldName } from "./sharing.js";

/** @import { Chart } from "./chart.js" */
/** @import { Plot, Series } from "../download-menu.js" */
/** @import { Row } from "./series.js" */

const NARROWEST_LINE = 1 / 400; // of the span; gaps with less between them are shown as one
const MOST_DIGITS_IN_A_TITLE = 30;

/** Give a chart its download button, in an empty element.
 * @param {HTMLElement} box @param {Chart} chart @param {string} name for the button
 * @param {() => string} [subject] follows the world's name in the title; by default, `name` */
export function setUpChartDownload(box, chart, name, subject = () => name) {
  setUpDownload(box, name, () => ({ title: titled(subject()), panels: [plotOf(chart)] }));
}

/** @param {string} subject */
export function titled(subject) {
  return `${worldName()}: ${subject}`;
}

/** @param {Chart} chart @returns {Plot} */
function plotOf(chart) {
  const [{ rows, now, marks }, { lines, range, options, kept }] = [chart.data, chart];
  const { origin, title } = timeAxisOf(rows, options.timeName);
  const place = (/** @type {Row} */ row) => Number(exactly(row) - origin);
  const [x, breaks] = [rows.map(place), rows.map((row, n) => n > 0 && isGap(rows[n - 1], row))];
  const limits = origin ? [0, Math.max(x.at(-1) ?? 0, 10)] : chart.timeRange(kept);
  /** @type {Series[]} */
  const series = lines.map((line) => {
    const y = rows.map((row) => valueIn(row, line));
    const { label, colour, right, dashed } = line;
    const style = dashed ? "dashed" : "line";
    return { label, colour: colour(), right, style, ...withBreaks(x, y, breaks) };
  });
  const drawnMarks = [
    ...marks.map(({ time, label, grave }) => ({ time, label, kind: grave ? "grave" : "change" })),
    ...(now < (rows.at(-1)?.[0] ?? 0) ? [{ time: now, label: "Now", kind: "now" }] : []),
  ].map(({ time, ...mark }) => ({ x: time - Number(origin), ...mark }));
  const valueName = options.valueName ?? (lines.length === 1 ? lines[0].label : options.name);
  return {
    kind: "plot",
    x: { title, limits },
    y: { title: valueName, limits: range, from_zero: true },
    right: { title: options.rightName ?? valueName, from_zero: true },
    series: [...series, ...kept.series()],
    underlay: chart.observed?.underlay(),
    marks: drawnMarks.filter((mark) => limits[0] <= mark.x && mark.x <= limits[1]),
    gaps: gapsAmong(x, breaks, NARROWEST_LINE * (limits[1] - limits[0])),
  };
}

/** A short stretch of a very long run differs only in its last digits, so it counts from its start.
 * @param {Row[]} rows @param {string} timeName */
function timeAxisOf(rows, timeName) {
  const [first, last] = [rows[0], rows.at(-1)].map((row) => (row ? exactly(row) : 0n));
  if (last < 10n ** 9n || (last - first) * 1000n > last) return { origin: 0n, title: timeName };
  const digits = `${first}`;
  const start =
    digits.length > MOST_DIGITS_IN_A_TITLE
      ? `${digits.slice(0, 6)}…${digits.slice(-6)} (${digits.length} digits)`
      : grouped(first);
  return { origin: first, title: `${timeName}s after ${start}` };
}

/** @param {number[]} x @param {boolean[]} breaks before each @param {number} narrowest */
function gapsAmong(x, breaks, narrowest) {
  /** @type {number[][]} */
  const gaps = [];
  for (const [nth, isBroken] of breaks.entries()) {
    const before = gaps.at(-1);
    if (isBroken && before && x[nth - 1] - before[1] < narrowest) before[1] = x[nth];
    else if (isBroken) gaps.push([x[nth - 1], x[nth]]);
  }
  return gaps;
}
