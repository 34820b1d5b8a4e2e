/** Where the bars of a selection, a paste and Find stand, and what their More panel shows. */

import { byId, onClick } from "../dom.js";
import { rememberValueOf } from "../tab-memory.js";
import { isCramped, isOpen, showPanel } from "../world/panels.js";

/** @param {import("./editor.js").Editor} editor */
export function setUpBars({ stage, selection, ghost }) {
  shelveOnPhones(["edit-bars", "find-bars"].map((id) => byId(id)));
  onClick("more-fill", () => byId("selection-fill").click());
  rememberValueOf(byId("paste-mode", HTMLSelectElement));
  rememberValueOf(byId("part-stride", HTMLInputElement));
  let wasHolding = false;
  stage.layers.push(() => {
    const hasPaste = ghost.floating && !ghost.isPinned;
    const isHolding = hasPaste || selection.rect !== null;
    byId("more-paste").hidden = !hasPaste;
    byId("more-selection").hidden = hasPaste || !isHolding;
    byId("more-none").hidden = isHolding;
    if (wasHolding && !isHolding && isCramped() && isOpen("more")) showPanel(null);
    wasHolding = isHolding;
    keepOff(selection.rect, stage);
  });
}

/** Over the board, the selection's bar goes to the bottom if only there it covers none of it.
 * It never goes from under the pointer.
 * @param {import("../world/geometry.js").Rect | null} rect
 * @param {import("../world/stage.js").Stage} stage */
function keepOff(rect, stage) {
  const bars = byId("edit-bars");
  if (!rect) return bars.classList.remove("low");
  if (!bars.matches(".overlays > :not(:hover)")) return;
  const [left, top, width, height] = stage.box(rect).map((pixels) => pixels / devicePixelRatio);
  const covers = () => {
    const [bar, canvas] = [bars, stage.canvas].map((each) => each.getBoundingClientRect());
    const [x, y] = [canvas.x + left, canvas.y + top];
    return bar.left < x + width && x < bar.right && bar.top < y + height && y < bar.bottom;
  };
  if (!covers()) return;
  bars.classList.toggle("low");
  if (covers()) bars.classList.remove("low");
}

/** A phone has no cells to spare, so there the bars lie on the chart, whenever that is shown.
 * @param {HTMLElement[]} groups of bars */
function shelveOnPhones(groups) {
  const [shelf, chart] = [byId("bar-shelf"), byId("chart")];
  const places = groups.map((group) => {
    const place = document.createComment("");
    group.before(place);
    return place;
  });
  const arrange = () => {
    const isShelved = isCramped() && chart.clientHeight > 0;
    if (isShelved === shelf.hasChildNodes()) return;
    if (isShelved) shelf.append(...groups);
    else for (const [n, group] of groups.entries()) places[n].after(group);
  };
  new ResizeObserver(arrange).observe(chart);
  addEventListener("resize", arrange);
}
