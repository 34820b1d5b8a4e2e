/** The rows of a chart. Two that are more than a step apart have an unmeasured gap between them. */

/** The time, then the world's counts. Where a number had to be rounded, `exact` has them all.
 * @typedef {number[] & {exact?: (number | string)[]}} Row */
/** @typedef {{keep: number, rows: (number | string)[][], tail: number}} News */

/** @param {Row[]} rows @param {News} news */
export function takeNews(rows, { keep, rows: fresh, tail }) {
  const last = rows.slice(rows.length - tail);
  rows.length = keep;
  for (const row of fresh) rows.push(row.some(isText) ? rounded(row) : /** @type {Row} */ (row));
  rows.push(...last);
}

/** @param {Row} row */
export function exactly(row, column = 0) {
  return BigInt((row.exact ?? row)[column]);
}

/** @param {Row} earlier @param {Row} later */
export function isGap(earlier, later) {
  return later.exact ? exactly(later) - exactly(earlier) > 1n : later[0] - earlier[0] > 1;
}

/** @param {Row[]} rows */
export function hasGaps(rows) {
  const last = rows.at(-1);
  return last !== undefined && exactly(last) - exactly(rows[0]) >= BigInt(rows.length);
}

/** The rows that lead up to a time without a gap, or the last so many of them.
 * @param {Row[]} rows @param {number} time @param {number} most */
export function wholeUpTo(rows, time, most) {
  const end = rows.findLastIndex((row) => row[0] <= time) + 1;
  let start = end - 1;
  while (start > 0 && end - start < most && !isGap(rows[start - 1], rows[start])) start--;
  return rows.slice(Math.max(start, 0), end);
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";

/** @param {(number | string)[]} exact @returns {Row} */
const rounded = (exact) => Object.assign(exact.map(Number), { exact });

/** A line's points, with a null put in wherever it must break.
 * @param {number[]} times @param {(number | null)[]} values
 * @param {boolean[]} breaks whether there is one before each point */
export function withBreaks(times, values, breaks) {
  return {
    x: times.flatMap((time, nth) => (breaks[nth] ? [time, time] : [time])),
    y: values.flatMap((value, nth) => (breaks[nth] ? [null, value] : [value])),
  };
}
