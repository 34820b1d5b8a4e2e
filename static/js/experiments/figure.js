/** An experiment's map, and its line if it has one, as a figure to download. */

import { counted } from "../dom.js";
import { token } from "../theme.js";
import { stripeOf } from "./endings.js";
import { facts } from "./facts.js";
import { averages, meanOf, numbersOf, outcomesListed } from "./measures.js";

/** @import { Plot, Series, TileMap } from "../download-menu.js" */
/** @import { Axis, Row } from "./facts.js" */

/** @param {Axis[]} axes @param {Row[][]} tiles the rows of each @returns {TileMap} */
export function mapOfOutcomes(axes, tiles) {
  const listed = outcomesListed(tiles.flat());
  const swatches = listed.map(([name, { label, colour }]) => {
    return { label, colour, hatched: Boolean(stripeOf(name).isHatched) };
  });
  const sharesOf = (/** @type {Row[]} */ rows) =>
    listed.map(([name]) => rows.filter(({ look }) => look === name).length / rows.length);
  const striped = tiles.map((rows) => (rows.length ? { shares: sharesOf(rows) } : {}));
  return { ...mapOver(axes), title: "Outcome", tiles: striped, swatches, blank: "No runs yet" };
}

/** @param {Axis[]} axes @param {Row[][]} tiles
 * @param {import("./measures.js").Quantity} quantity @returns {TileMap} */
export function mapOfAverages(axes, tiles, quantity) {
  const { look } = averages(tiles, quantity);
  const shaded = tiles.map((rows) => {
    const numbers = numbersOf(rows, quantity.read);
    return numbers.length ? { value: meanOf(numbers), text: look(rows).text } : {};
  });
  const blank = `Blank: ${quantity.none}${tiles.every((rows) => rows.length) ? "" : " yet"}`;
  return { ...mapOver(axes), title: quantity.title, tiles: shaded, blank };
}

/** @param {Axis[]} axes @param {import("./line.js").Numbers} numbers @returns {Plot} */
export function plotOfLine(axes, { settings, collapsed, title }) {
  const [colour, x] = [token("accent"), settings.map((_, nth) => nth)];
  const along = (/** @type {(numbers: number[]) => number} */ of) =>
    settings.map((numbers) => (numbers.length ? of(numbers) : null));
  const [low, high] = [Math.min, Math.max].map((end) => along((numbers) => end(...numbers)));
  const points = (/** @type {number[][]} */ lists) => ({
    x: lists.flatMap((list, nth) => list.map(() => nth)),
    y: lists.flat(),
  });
  /** @type {Series[]} */
  const series = [
    { label: "Mean", colour, x, y: along(meanOf) },
    { label: "Range of the seeds", colour, style: "band", x, y: high, low },
    { label: "One seed", colour, style: "dots", ...points(settings) },
    {
      label: "A run that collapsed",
      colour: token("danger"),
      style: "crosses",
      ...points(collapsed),
    },
  ];
  const drawn = series.filter((each) => each.x.length);
  return { kind: "plot", x: mapOver(axes).x, y: { title, from_zero: true }, series: drawn };
}

/** @param {Axis[]} axes */
function mapOver(axes) {
  const [x, y] = axes.map(({ label, values }) => ({ title: label, labels: values.map(String) }));
  return { kind: /** @type {const} */ ("tiles"), x, y };
}

/** How the runs were made. */
export function caption() {
  const { runs, steps } = facts.plan;
  return `${counted(runs, "run")} of ${counted(steps, "step")} for each setting.`;
}
