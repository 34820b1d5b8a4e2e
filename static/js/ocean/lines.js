/** A species' line on the charts, which outlasts its renaming and its removal. */

/** @import { Link, SpeciesLine } from "./frame.js" */

/** Hear of the lines whenever one changes.
 * @param {Link} link @param {(lines: SpeciesLine[]) => void} listener */
export function onLines(link, listener) {
  let known = "";
  link.onSetup(({ lines }) => {
    const drawn = lines.filter(({ name, spans }) => name || spans.length);
    const looks = JSON.stringify(drawn);
    if (looks !== known) listener(drawn);
    known = looks;
  });
}

/** Where a row has one of the line's quantities: its population, "born", or a gene's mean.
 * @param {SpeciesLine | undefined} line @returns {(row: number[]) => number | undefined} */
export function columnOf(line, quantity = "population") {
  return ([step]) => {
    const span = line?.spans.find(({ after, until }) => after < step && step <= (until ?? step));
    return span?.columns[quantity];
  };
}
