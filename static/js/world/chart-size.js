/** The button that enlarges the chart. A tab remembers the choice for each world. */

import { byId, onClick, setPressed } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { closePanelIfCramped, isCramped } from "./panels.js";

const workspace = byId("workspace");
const MEMORY_KEY = `large-chart:${workspace.dataset.id}`;

export function setUpChartSize() {
  setLarge(recalled(MEMORY_KEY) === true);
  onClick("enlarge-chart", () => setLarge(!workspace.classList.contains("large-chart")));
  for (const panel of workspace.querySelectorAll(".panel")) {
    panel.addEventListener("open", () => isCramped() && setLarge(false));
  }
}

/** A phone has room for a large chart or for a panel, not for both. @param {boolean} large */
function setLarge(large) {
  workspace.classList.toggle("large-chart", large);
  setPressed(byId("enlarge-chart"), large);
  remember(MEMORY_KEY, large);
  if (large) closePanelIfCramped();
}
