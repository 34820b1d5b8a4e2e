/** The side panels, of which one is open at a time. Each tells of "open" and "close" by event. */

import { byId } from "../dom.js";

const buttons = [...document.querySelectorAll("button[aria-controls$='-panel']")];
const panels = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".panel"))];

export function setUpPanels() {
  for (const button of buttons) {
    const panel = byId(button.getAttribute("aria-controls") ?? "");
    button.addEventListener("click", () => (panel.hidden ? open(panel) : setOpen(panel, false)));
  }
  for (const panel of panels) {
    panel
      .querySelector("[data-closes-panel]")
      ?.addEventListener("click", () => setOpen(panel, false));
  }
  addEventListener("resize", () => {
    const shown = panels.filter((panel) => !panel.hidden && !standsApart(panel));
    if (shown.length > 1) open(shown[0]);
  });
}

/** @param {string} name */
export function isOpen(name) {
  return !byId(`${name}-panel`).hidden;
}

/** @param {string | null} name */
export function showPanel(name) {
  open(name === null ? null : byId(`${name}-panel`));
}

export function closeAllPanels() {
  for (const panel of panels) setOpen(panel, false);
}

/** @param {HTMLElement | null} wanted */
function open(wanted) {
  const rivals = wanted && standsApart(wanted) ? [] : panels.filter((each) => !standsApart(each));
  for (const panel of rivals) if (panel !== wanted) setOpen(panel, false);
  if (wanted) setOpen(wanted, true);
}

/** @param {HTMLElement} panel @param {boolean} shown */
function setOpen(panel, shown) {
  if (shown !== panel.hidden) return;
  panel.hidden = !shown;
  for (const button of buttons) {
    if (button.getAttribute("aria-controls") === panel.id) button.ariaExpanded = String(shown);
  }
  panel.dispatchEvent(new Event(shown ? "open" : "close"));
}

/** A lesson has a column of its own, where there is room. @param {HTMLElement} panel */
function standsApart(panel) {
  return panel.classList.contains("beside") && layoutSays("--room-beside");
}

/** On a phone a panel takes room from the stage, so it gives way once it has done its job.
 * A lesson has more to say, and gives way only to the large chart. */
export function closePanelIfCramped() {
  const isReading = document.querySelector(".workspace:not(.large-chart) > .lesson:not([hidden])");
  if (isCramped() && !isReading) showPanel(null);
}

export function isCramped() {
  return layoutSays("--cramped");
}

export function panelsHideChart() {
  return layoutSays("--panels-hide-chart");
}

/** Only the style sheets know at which sizes the layout changes. @param {string} flag */
function layoutSays(flag) {
  return getComputedStyle(byId("workspace")).getPropertyValue(flag) === "true";
}
