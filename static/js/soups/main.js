/** The soup search page: a form, beside a stored search and its finds as they come. */

import { download, get, post, query } from "../api.js";
import { byId, embedded, goTo, onClick, onSubmit, setText } from "../dom.js";
import { poll } from "../job.js";
import { StoredJob } from "../stored-job.js";
import { showFinds } from "./finds.js";

/** @type {{id: string | null, yours: boolean, root: string, count: number,
 *   isHexagonal: boolean}} */
const facts = embedded("facts");
const address = `/api/soups/${facts.id}`;

onSubmit("plan", begin);
if (facts.id) follow();

async function begin() {
  const fields = Object.fromEntries(new FormData(byId("plan", HTMLFormElement)));
  const plan = { ...fields, count: byId("count", HTMLInputElement).valueAsNumber };
  setText(byId("plan-problem"), "");
  try {
    await goTo((await post(`/api/soups${query(plan)}`)).address);
  } catch (error) {
    setText(byId("plan-problem"), /** @type {Error} */ (error).message);
  }
}

function follow() {
  const stored = new StoredJob(address, facts, facts.count, "soup");
  let shown = -1;
  onClick("download", () => download(`${address}/objects.csv`));
  return poll(async () => {
    const { job, soups, finds, refusal } = await get(`${address}?since=${shown}`);
    if (finds) showFinds(finds, soups, facts);
    if (facts.yours) offerToGoOn(Boolean(job?.problem));
    shown = soups;
    return stored.show(job, soups, refusal);
  });
}

/** A search that failed would most likely fail again. @param {boolean} hasFailed */
function offerToGoOn(hasFailed) {
  setText(byId("resume"), hasFailed ? "Try again" : "Resume");
  byId("resume").classList.toggle("primary", !hasFailed);
}
