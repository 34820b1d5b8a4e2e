/** How each mirrored class grows with the number of cells: a small chart for each, on one scale. */

import { byId, counted, grouped, make, shape } from "../dom.js";
import { setUpDownload } from "../download-menu.js";
import { logScaleOf, scaleOf } from "../scale.js";
import { token } from "../theme.js";
import { classNamed } from "./facts.js";
import { addressOf } from "./place.js";

/** @import { Figure } from "../download-menu.js" */
/** @import { Scale } from "../scale.js" */

const [WIDTH, HEIGHT, LEFT, BELOW] = [200, 120, 34, 16];
const BRIEFLY = new Intl.NumberFormat("en", { notation: "compact" });

/** The counts that are drawn. @type {Record<string, Record<string, number>> | undefined} */
let shown;

/** @param {Record<string, Record<string, number>>} counts by size, and then class */
export function drawGrowth(counts) {
  const sizes = Object.keys(counts).map(Number);
  const most = Math.max(10, ...Object.values(counts).flatMap(Object.values));
  const x = scaleOf(sizes, LEFT, WIDTH - 8);
  const y = logScaleOf(most, HEIGHT - BELOW - 4, 6);
  const charts = Object.keys(Object.values(counts)[0] ?? {}).map((name) => {
    const points = sizes.map((cells) => [cells, counts[cells][name]]).filter(([, count]) => count);
    const words = make("span", { className: "hint" }, classNamed(name)?.words ?? "");
    const caption = make("figcaption", {}, make("strong", {}, name), " ", words);
    return make("figure", {}, chartOf(name, points, x, y), caption);
  });
  byId("growth").replaceChildren(...charts);
  if (!shown) setUpDownload(byId("save-growth"), "Growth charts", () => figureOf(shown ?? counts));
  shown = counts;
}

/** @param {string} symmetry @param {number[][]} points @param {Scale} x @param {Scale} y */
function chartOf(symmetry, points, x, y) {
  const chart = shape("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "group",
    "aria-label": `Growth of ${symmetry}`,
  });
  for (const count of y.ticks) {
    const [level, label] = [y.at(count), BRIEFLY.format(count)];
    chart.append(shape("line", { x1: LEFT - 4, x2: WIDTH, y1: level, y2: level }));
    chart.append(shape("text", { x: LEFT - 8, y: level + 3, "text-anchor": "end" }, label));
  }
  for (const cells of x.ticks) {
    const place = { x: x.at(cells), y: HEIGHT - 2, "text-anchor": "middle" };
    chart.append(shape("text", place, `${cells}`));
  }
  for (const [cells, count] of points) {
    const title = shape("title", {}, `${grouped(count)} of ${counted(cells, "cell")}`);
    const link = { href: addressOf({ cells, kind: "strict", symmetry }), tabindex: -1 };
    const dot = shape("circle", { cx: x.at(cells), cy: y.at(count), r: 2.6 });
    chart.append(shape("a", link, title, dot));
  }
  return chart;
}

/** The same charts, to download.
 * @param {Record<string, Record<string, number>>} counts @returns {Figure} */
function figureOf(counts) {
  const sizes = Object.keys(counts).map(Number);
  const most = Math.max(10, ...Object.values(counts).flatMap(Object.values));
  const x = { title: "Cells", limits: [0, Math.max(...sizes) + 1] };
  const y = { title: "Strict still lifes", log: true, limits: [0.7, 1.5 * most] };
  /** @type {Figure["panels"]} */
  const panels = Object.keys(Object.values(counts)[0] ?? {}).map((name) => {
    const dots = { x: sizes, y: sizes.map((cells) => counts[cells][name] || null) };
    const title = `${name}: ${classNamed(name)?.words ?? ""}`;
    return {
      kind: "plot",
      title,
      x,
      y,
      series: [{ colour: token("accent"), style: "dots", ...dots }],
    };
  });
  const caption = "Each line up is ten times as many. A size with none has no dot.";
  return { title: "How the mirrored classes grow", caption, panels, columns: 3 };
}
