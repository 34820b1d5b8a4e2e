/** The part of a long run that a chart shows: its last steps, or those that lead to the present. */

/** @import { Row } from "../world/series.js" */

export class Stretch {
  #end = 0;
  #endOfRun = -1;

  /** @param {number} steps */
  constructor(steps) {
    this.steps = steps;
  }

  /** It stays put while the present is inside it, or a drag on the chart would carry it along.
   * @param {Row[]} rows @param {number} now */
  of(rows, now) {
    const [{ steps }, last] = [this, rows.at(-1)?.[0] ?? 0];
    if (last !== this.#endOfRun || now > this.#end || now < this.#end - steps) {
      this.#end = now >= last - steps ? last : Math.max(now, steps);
      this.#endOfRun = last;
    }
    const countUpTo = (/** @type {number} */ end) => rows.findLastIndex(([at]) => at <= end) + 1;
    return rows.slice(countUpTo(this.#end - steps - 1), countUpTo(this.#end));
  }
}
