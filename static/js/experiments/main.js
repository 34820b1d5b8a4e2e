/** The experiments page: a form, beside a stored experiment or else the empty map of its plan. */

import { facts } from "./facts.js";
import { setUpForm } from "./form.js";
import { OutcomeMap, showLegend } from "./map.js";
import { outcomes } from "./measures.js";
import { Results } from "./results.js";

addEventListener("click", dropSecondClick, { capture: true });

if (facts.id) {
  setUpForm(() => {});
  new Results().follow();
} else {
  setUpForm((axes) => new OutcomeMap(axes));
  showLegend(outcomes([]).legend);
}

/** It would run, copy or watch twice, or land on the Cancel that has just appeared.
 * @param {MouseEvent} event */
function dropSecondClick(event) {
  const control = event.target instanceof Element && event.target.closest("button:not(.tile), a");
  if (event.detail < 2 || !control) return;
  event.preventDefault();
  event.stopPropagation();
}
