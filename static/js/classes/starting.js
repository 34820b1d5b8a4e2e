/** Start a class, under Share. */

import { post } from "../api.js";
import { goTo, onClick } from "../dom.js";

/** @param {{world?: string, lesson?: string}} from
 * @param {() => Promise<unknown>} ready settles once the server has all of the page's changes */
export function setUpStartingAClass(from, ready) {
  onClick("start-class", async () => {
    await ready();
    const choices = { own_seeds: isTicked("own-seeds"), as_it_is: isTicked("as-it-is") };
    await goTo((await post("/api/classes", JSON.stringify({ ...from, ...choices }))).address);
  });
}

/** @param {string} id of a box that this page may lack */
function isTicked(id) {
  return document.querySelector(`#${id}:checked`) !== null;
}
