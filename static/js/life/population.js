/** The number of live cells, and its chart. */

import { byId } from "../dom.js";
import { token } from "../theme.js";
import { Chart } from "../world/chart.js";
import { showCount } from "../world/transport.js";

/** @import { Link } from "./frame.js" */

/** @param {Link} link */
export function setUpPopulation(link) {
  const name = "Chart of the live cells over time";
  const chart = new Chart(byId("chart"), { name, timeName: "Generation", link });
  chart.setLines([{ label: "Population", colour: () => token("accent"), column: () => 1 }]);
  link.onFrame(({ time, status }) => {
    showCount("population", status.population);
    chart.show(link.rows, Number(time));
  });
  return chart;
}
