/** The experiments page: a form, beside a stored experiment or else the empty map of its plan. */

import { byId } from "../dom.js";
import { facts } from "./facts.js";
import { setUpForm } from "./form.js";
import { OutcomeMap } from "./map.js";
import { MEASURES } from "./measures.js";
import { Results } from "./results.js";

if (facts.id) {
  setUpForm(() => {});
  new Results().follow();
} else {
  setUpForm((axes) => new OutcomeMap(axes));
  byId("legend").replaceChildren(...MEASURES.outcome([]).legend);
}
