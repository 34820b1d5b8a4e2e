/** The buttons that enlarge the chart and fold it away. A tab remembers each world's choice. */

import { byId, onClick, setPressed } from "../dom.js";
import { recalled, remember } from "../tab-memory.js";
import { closePanelIfCramped, isCramped } from "./panels.js";

/** @typedef {"folded" | "usual" | "large"} Size */

const workspace = byId("workspace");
const MEMORY_KEY = `chart-size:${workspace.dataset.id}`;

export function setUpChartSize() {
  setSize(recalled(MEMORY_KEY) ?? "usual");
  onClick("enlarge-chart", () => setSize(is("large") ? "usual" : "large"));
  onClick("fold-chart", () => setSize(is("folded") ? "usual" : "folded"));
  for (const panel of workspace.querySelectorAll(".panel")) {
    panel.addEventListener("open", () => isCramped() && is("large") && setSize("usual"));
  }
}

/** @param {Size} size */
function is(size) {
  return workspace.classList.contains(`${size}-chart`);
}

/** A phone has room for a large chart or for a panel, not for both. @param {Size} size */
function setSize(size) {
  workspace.classList.toggle("large-chart", size === "large");
  workspace.classList.toggle("folded-chart", size === "folded");
  setPressed(byId("enlarge-chart"), size === "large");
  setPressed(byId("fold-chart"), size === "folded");
  remember(MEMORY_KEY, size);
  if (size === "large") closePanelIfCramped();
}
