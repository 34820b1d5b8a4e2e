/** A live chart's axes, with numbers written as pupils write them. */

import { grouped } from "../dom.js";
import { token } from "../theme.js";

/** @import uPlot from "../../vendor/uplot.js" */

const PIXELS_A_LETTER = 6.5;
const NARROWEST_VALUE_AXIS = 46;
const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const WHOLE_STEPS = Array.from({ length: 308 }, (_, n) => [1, 2, 5].map((m) => m * 10 ** n)).flat();
const DECIMAL_STEPS = [...WHOLE_STEPS.slice(0, 27).map((step) => step / 1e9), ...WHOLE_STEPS];
const inWords = new Intl.NumberFormat("en", {
  notation: "compact",
  compactDisplay: "long",
  maximumSignificantDigits: 15,
});

/** @returns {uPlot.Axis} */
export function timeAxis() {
  return {
    ...axis(token("muted")),
    size: 20,
    space: (_plot, _axis, _least, most, pixels) =>
      Math.max(pixels < 160 ? 44 : 70, 16 + widthOf(grouped(Math.round(Math.min(most, 1e15))))),
    grid: { show: false },
    values: timeLabels,
  };
}

/** @param {"left" | "right"} scale @param {string} colour @param {boolean} hasDecimals
 * @returns {uPlot.Axis} */
export function valueAxis(scale, colour, hasDecimals) {
  return {
    ...axis(colour),
    scale,
    size: (_plot, labels) => Math.max(NARROWEST_VALUE_AXIS, ...(labels ?? []).map(widthOf)),
    space: (_plot, _axis, _least, _most, pixels) => Math.max(18, pixels / 10),
    values: (_plot, ticks) => labelsOf(ticks),
    ...(hasDecimals && { incrs: DECIMAL_STEPS }),
    ...(scale === "right" && { side: 1, grid: { show: false } }),
  };
}

/** @param {string} colour @returns {uPlot.Axis} */
function axis(colour) {
  return {
    stroke: colour,
    font: `11px ${token("font")}`,
    gap: 3,
    incrs: WHOLE_STEPS,
    ticks: { show: false },
    grid: { stroke: token("line"), width: 1 },
  };
}

/** A label that the chart's edge would cut is left out.
 * @param {uPlot} plot @param {number[]} ticks */
function timeLabels(plot, ticks) {
  const left = plot.bbox.left / devicePixelRatio;
  return labelsOf(ticks).map((label, nth) => {
    const end = left + plot.valToPos(ticks[nth], "x") + widthOf(label) / 2;
    return end > plot.width + PIXELS_A_LETTER ? null : label;
  });
}

/** Write ticks as 6,000, as 6 million where all are that round, or else as 6×10¹⁵.
 * @param {number[]} ticks */
export function labelsOf(ticks) {
  const largest = Math.max(...ticks.map(Math.abs));
  if (largest >= 1e15) return ticks.map(asPowerOfTen);
  const areRound = largest >= 1e7 && ticks.every((tick) => tick % 1e6 === 0);
  return ticks.map((tick) => (areRound ? inWords.format(tick) : grouped(tick)));
}

/** @param {number} number */
function asPowerOfTen(number) {
  if (!number) return "0";
  const [digits, power] = number.toExponential(11).split("e+");
  return `${Number(digits)}×10${[...power].map((digit) => RAISED_DIGITS[+digit]).join("")}`;
}

/** @param {string} label */
function widthOf(label) {
  return Math.ceil(PIXELS_A_LETTER * label.length) + 4;
}
