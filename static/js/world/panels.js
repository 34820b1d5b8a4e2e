/** The side panels, of which one is open at a time. Each tells of "open" and "close" by event. */

import { byId } from "../dom.js";

const buttons = [...document.querySelectorAll("button[aria-controls$='-panel']")];

export function setUpPanels() {
  for (const button of buttons) {
    const name = button.getAttribute("aria-controls")?.replace(/-panel$/, "") ?? "";
    button.addEventListener("click", () => showPanel(isOpen(name) ? null : name));
  }
  for (const button of document.querySelectorAll("[data-closes-panel]")) {
    button.addEventListener("click", () => showPanel(null));
  }
}

/** @param {string} name */
export function isOpen(name) {
  return !byId(`${name}-panel`).hidden;
}

/** @param {string | null} name */
export function showPanel(name) {
  for (const button of buttons) {
    const panel = byId(button.getAttribute("aria-controls") ?? "");
    const open = panel.id === `${name}-panel`;
    const changed = open === panel.hidden;
    panel.hidden = !open;
    button.ariaExpanded = String(open);
    if (changed) panel.dispatchEvent(new Event(open ? "open" : "close"));
  }
}

/** On a phone a panel takes room from the stage, so it gives way once it has done its job. */
export function closePanelIfCramped() {
  if (isCramped()) showPanel(null);
}

export function isCramped() {
  return layoutSays("--cramped");
}

export function panelsHideChart() {
  return layoutSays("--panels-hide-chart");
}

/** Only world-phone.css knows at which sizes the layout changes. @param {string} flag */
function layoutSays(flag) {
  return getComputedStyle(byId("workspace")).getPropertyValue(flag) === "true";
}
