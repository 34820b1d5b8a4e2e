/** A species' line on the charts, which outlasts its renaming and its removal. */

/** @import { Link, SpeciesLine } from "./frame.js" */

/** Hear of the lines whenever one changes.
 * @param {Link} link @param {(lines: SpeciesLine[]) => void} listener */
export function onLines(link, listener) {
  let known = "";
  link.onSetup(({ lines, species, causes }) => {
    const drawn = lines.filter(({ name, spans }) => name || spans.length);
    const looks = JSON.stringify([drawn, species.map(({ states }) => states), causes]);
    if (looks !== known) listener(drawn);
    known = looks;
  });
}

/** Where a row has one of the line's quantities: "population", "born", "mean dodge" and so on.
 * @param {SpeciesLine | undefined} line @returns {(row: number[]) => number | undefined} */
export function columnOf(line, quantity = "population") {
  return ([step]) => {
    const span = line?.spans.find(({ after, until }) => after < step && step <= (until ?? step));
    return span?.columns[quantity];
  };
}

/** A line for each value of each state that a species has now.
 * @param {SpeciesLine} line @param {import("./frame.js").Species[]} all */
export function statesOf(line, all) {
  const states = all.find(({ name }) => name === line.name)?.states ?? [];
  return states.flatMap(({ name, values, colours }) =>
    values.map((value, nth) => ({
      id: `${line.id} ${name} ${value}`,
      quantity: `state ${name} ${value}`,
      heading: `${line.name}_${name}_${value}`,
      words: (states.length > 1 ? `${name} ${value}` : value).replaceAll("_", " "),
      colour: colours[nth],
    })),
  );
}
