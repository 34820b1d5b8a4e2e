/** A sweep of one parameter as a line: the mean, a dot for each seed, and their range as a band. */

import { byId, make } from "../dom.js";
import { scaleOf } from "../scale.js";
import { figure, meanOf } from "./measures.js";

const TOP = 10;
const MOST_DOTS = 2000;

/** Each setting stands above its tile of the map.
 * @param {number[][]} settings the numbers of each one's runs
 * @param {number[][]} collapsed likewise, of those that the line leaves out @param {string} title */
export function drawLine(settings, collapsed, title) {
  const [box, tiles] = [byId("line"), byId("map").querySelectorAll(".tile")];
  const { left, width } = box.getBoundingClientRect();
  const places = [...tiles].map((tile) => tile.getBoundingClientRect());
  const [height, all] = [
    Math.min(280, Math.round(0.45 * innerHeight)),
    [settings, collapsed].flat(2),
  ];
  const y = scaleOf([0, ...all], height - TOP, TOP, Math.max(...all, 0) < 4 ? 0.04 : 4);
  const x = (/** @type {number} */ nth) => places[nth].left + places[nth].width / 2 - left;
  const start = places[0].left - left;
  const rules = y.ticks.flatMap((tick) => [
    shape("path", { class: "rule", d: `M${start} ${y.at(tick)}H${width}` }),
    shape("text", { x: start - 6, y: y.at(tick) + 4 }, figure(tick)),
  ]);
  /** @param {number[]} stretch @param {(numbers: number[]) => number} of */
  const path = (stretch, of) => stretch.map((nth) => `${x(nth)} ${y.at(of(settings[nth]))}`);
  const lines = stretchesOf(settings).flatMap((stretch) => {
    const [highs, lows] = [Math.max, Math.min].map((end) => path(stretch, (n) => end(...n)));
    return [
      shape("path", { class: "band", d: `M${[...highs, ...lows.reverse()].join("L")}Z` }),
      shape("path", { class: "mean", d: `M${path(stretch, meanOf).join("L")}h0` }),
    ];
  });
  const dots = (all.length > MOST_DOTS ? [] : settings).flatMap((numbers, nth) =>
    numbers.map((number) => shape("circle", { cx: x(nth), cy: y.at(number), r: 3 })),
  );
  box.ariaLabel = `${title}, as a line with the spread of the seeds. The tiles below have its numbers.`;
  const crosses = collapsed.flatMap((numbers, nth) =>
    numbers.map((number) => `M${x(nth) - 4} ${y.at(number) - 4}l8 8m0 -8l-8 8`),
  );
  const key = crosses.length ? " A cross is a run that collapsed, measured before its end." : "";
  box.replaceChildren(
    shape(
      "svg",
      { width, height },
      ...rules,
      ...lines,
      ...dots,
      shape("path", { class: "crosses", d: crosses.join("") }),
    ),
    make("p", { className: "hint" }, `${title}. A dot is one seed.${key}`),
  );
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

/** @param {string} tag @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
