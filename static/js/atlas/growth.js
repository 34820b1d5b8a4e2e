/** How each mirrored class grows with the number of cells: a small chart for each, on one scale. */

import { byId, grouped, make, shape } from "../dom.js";
import { classNamed } from "./facts.js";
import { addressOf } from "./place.js";

const [WIDTH, HEIGHT, LEFT, BELOW] = [200, 120, 34, 16];
const SMALLEST = 4; // cells

/** @param {Record<string, Record<string, number>>} counts by size, and then class */
export function drawGrowth(counts) {
  const sizes = Object.keys(counts).map(Number);
  const most = Math.max(10, ...Object.values(counts).flatMap(Object.values));
  const scale = { largest: Math.max(SMALLEST + 1, ...sizes), powers: Math.ceil(Math.log10(most)) };
  const charts = Object.keys(Object.values(counts)[0] ?? {}).map((name) => {
    const points = sizes.map((cells) => [cells, counts[cells][name]]).filter(([, count]) => count);
    const words = make("span", { className: "hint" }, classNamed(name)?.words ?? "");
    const caption = make("figcaption", {}, make("strong", {}, name), " ", words);
    return make("figure", {}, chartOf(name, points, scale), caption);
  });
  byId("growth").replaceChildren(...charts);
}

/** @param {string} symmetry @param {number[][]} points @param {{largest: number, powers: number}} scale */
function chartOf(symmetry, points, { largest, powers }) {
  const x = (/** @type {number} */ cells) =>
    LEFT + ((WIDTH - LEFT - 8) * (cells - SMALLEST)) / (largest - SMALLEST);
  const y = (/** @type {number} */ count) =>
    6 + (HEIGHT - BELOW - 10) * (1 - Math.log10(count) / powers);
  const chart = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
    "aria-label": `Growth of ${symmetry}`,
  });
  for (let count = 1; count <= 10 ** powers; count *= 10) {
    chart.append(shape("line", { x1: LEFT - 4, x2: WIDTH, y1: y(count), y2: y(count) }));
    const label = count < 1000 ? `${count}` : count < 1e6 ? `${count / 1000}K` : "1M";
    chart.append(shape("text", { x: LEFT - 8, y: y(count) + 3, "text-anchor": "end" }, label));
  }
  for (let cells = SMALLEST; cells <= largest; cells += largest > 28 ? 8 : 4) {
    chart.append(
      shape("text", { x: x(cells), y: HEIGHT - 2, "text-anchor": "middle" }, `${cells}`),
    );
  }
  for (const [cells, count] of points) {
    const title = shape("title", {}, `${grouped(count)} of ${cells} cells`);
    const link = { href: addressOf({ cells, kind: "strict", symmetry }), tabindex: -1 };
    chart.append(shape("a", link, title, shape("circle", { cx: x(cells), cy: y(count), r: 2.6 })));
  }
  return chart;
}
