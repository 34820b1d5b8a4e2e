/** Lays out the axes of the charts that uPlot does not draw: their ticks, and where values fall. */

/** @typedef {{from: number, to: number, ticks: number[], at: (value: number) => number}} Scale */

/** An axis between round numbers that holds all the values.
 * @param {number[]} values @param {number} from @param {number} to its ends, in pixels
 * @param {number} shortest the least that it spans @returns {Scale} */
export function scaleOf(values, from, to, shortest = 4) {
  const most = values.reduce((a, b) => Math.max(a, b), 0);
  const least = values.reduce((a, b) => Math.min(a, b), most);
  const span = Math.max(most - least, shortest);
  const unit = 10 ** Math.floor(Math.log10(span / 4));
  const gap = unit * ([1, 2, 5].find((times) => times * unit * 5 >= span) ?? 10);
  const first = Math.floor(least / gap) * gap;
  const gaps = Math.ceil((least + span - first) / gap);
  const ticks = Array.from({ length: gaps + 1 }, (_, nth) => first + nth * gap);
  const at = (/** @type {number} */ value) => from + ((to - from) * (value - first)) / (gaps * gap);
  return { from, to, ticks, at };
}

/** A logarithmic axis from 1 to the first power of ten that holds `most`.
 * @param {number} most @param {number} from @param {number} to @returns {Scale} */
export function logScaleOf(most, from, to) {
  const powers = Math.max(Math.ceil(Math.log10(most)), 1);
  const ticks = Array.from({ length: powers + 1 }, (_, power) => 10 ** power);
  return { from, to, ticks, at: (value) => from + ((to - from) * Math.log10(value)) / powers };
}

/** Counts span 4 at least, and small numbers as much as they need. @param {number[]} numbers */
export function shortestSpanFor(numbers) {
  const largest = numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  return Math.min(largest || 0.04, 4);
}
