/** A sweep of one parameter as a line: the mean, a dot for each seed, and their range as a band. */

import { byId, make, shape } from "../dom.js";
import { scaleOf, shortestSpanFor } from "../scale.js";
import { figure, meanOf } from "./measures.js";

/**
 * @typedef {object} Numbers
 * @property {number[][]} settings the numbers of each one's runs
 * @property {number[][]} collapsed likewise, of those that the line leaves out
 * @property {string} title
 */

const TOP = 10;
const MOST_DOTS = 2000;

/** Each setting stands above its tile of the map. @param {Numbers} numbers */
export function drawLine(numbers) {
  const [box, tiles] = [byId("line"), byId("map").querySelectorAll(".tile")];
  const { left, width } = box.getBoundingClientRect();
  const places = [...tiles].map((tile) => tile.getBoundingClientRect());
  const [height, start] = [Math.min(280, Math.round(0.45 * innerHeight)), places[0].left - left];
  const x = (/** @type {number} */ nth) => places[nth].left + places[nth].width / 2 - left;
  const { y, paths, words } = lineOf(numbers, x, height - TOP, TOP);
  const rules = y.ticks.flatMap((tick) => [
    shape("path", { class: "rule", d: `M${start} ${y.at(tick)}H${width}` }),
    shape("text", { x: start - 6, y: y.at(tick) + 4 }, figure(tick)),
  ]);
  const marks = Object.entries(paths).map(([name, d]) => shape("path", { class: name, d }));
  box.ariaLabel = `${numbers.title}, as a line with the spread of the seeds. The tiles below have its numbers.`;
  box.replaceChildren(
    shape("svg", { width, height }, ...rules, ...marks),
    make("p", { className: "hint" }, words),
  );
}

/** Its axis, its paths and its caption.
 * @param {Numbers} numbers @param {(setting: number) => number} x
 * @param {number} bottom @param {number} top */
function lineOf({ settings, collapsed, title }, x, bottom, top) {
  const all = [settings, collapsed].flat(2);
  const y = scaleOf([0, ...all], bottom, top, shortestSpanFor(all));
  /** @param {number[]} stretch @param {(numbers: number[]) => number} of */
  const along = (stretch, of) => stretch.map((nth) => `${x(nth)} ${y.at(of(settings[nth]))}`);
  const band = (/** @type {number[]} */ stretch) => {
    const [highs, lows] = [Math.max, Math.min].map((end) => along(stretch, (n) => end(...n)));
    return `M${[...highs, ...lows.reverse()].join("L")}Z`;
  };
  /** @param {number[][]} lists @param {string} mark */
  const marked = (lists, mark) =>
    lists.flatMap((list, nth) => list.map((it) => `M${x(nth)} ${y.at(it)}${mark}`)).join("");
  const stretches = stretchesOf(settings);
  const paths = {
    band: stretches.map(band).join(""),
    mean: stretches.map((stretch) => `M${along(stretch, meanOf).join("L")}h.01`).join(""),
    dots: marked(all.length > MOST_DOTS ? [] : settings, "h.01"),
    crosses: marked(collapsed, "m-4 -4l8 8m0 -8l-8 8"),
  };
  const key = paths.crosses && " A cross is a run that collapsed, measured before its end.";
  return { y, paths, words: `${title}. A dot is one seed.${key}` };
}

/** No line crosses a setting that has no number. @param {number[][]} settings */
function stretchesOf(settings) {
  /** @type {number[][]} */
  const stretches = [[]];
  for (const [nth, numbers] of settings.entries()) {
    if (numbers.length) stretches.at(-1)?.push(nth);
    else stretches.push([]);
  }
  return stretches.filter(({ length }) => length);
}
