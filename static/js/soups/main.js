/** The soup search page: a form, beside a stored search and its finds as they come. */

import { download, get, post, query } from "../api.js";
import { byId, embedded, grouped, onClick, onSubmit, setText } from "../dom.js";
import { JobBar, poll } from "../job.js";
import { counted, showFinds } from "./finds.js";

/** @type {{id: string | null, yours: boolean, root: string, count: number}} */
const facts = embedded("facts");
const address = `/api/soups/${facts.id}`;

onSubmit("plan", begin);
if (facts.id) follow();

async function begin() {
  const fields = Object.fromEntries(new FormData(byId("plan", HTMLFormElement)));
  const plan = { ...fields, count: byId("count", HTMLInputElement).valueAsNumber };
  setText(byId("plan-problem"), "");
  try {
    location.assign((await post(`/api/soups${query(plan)}`)).address);
  } catch (error) {
    setText(byId("plan-problem"), /** @type {Error} */ (error).message);
  }
}

/** A stopped search is followed too, since another tab may resume it. */
function follow() {
  const bar = new JobBar("job", () => post(`${address}/cancel`));
  let shown = -1;
  onClick("download", () => download(`${address}/objects.csv`));
  if (facts.yours) onClick("resume", () => post(`${address}/resume`));
  else onClick("copy", copy);
  return poll(async () => {
    const { job, soups, finds } = await get(`${address}?since=${shown}`);
    if (finds) showFinds(finds, soups, facts);
    shown = soups;
    showJob(bar, job, soups);
    return Boolean(job?.running) || soups < facts.count;
  });
}

/** @param {JobBar} bar @param {import("../job.js").Job | null} job @param {number} done */
function showJob(bar, job, done) {
  const soFar = `${grouped(done)} of ${counted(facts.count, "soup")}`;
  const words = done ? soFar : "Starting. The very first search has to compile its code.";
  bar.show(job && { ...job, done, total: facts.count }, words, facts.yours);
  setText(byId("job-problem"), job?.problem ?? "");
  if (facts.yours) {
    setText(byId("resume"), job?.problem ? "Try again" : "Resume");
    byId("resume").classList.toggle("primary", !job?.problem);
  }
  byId("stopped").hidden = job?.running || done === facts.count;
  setText(byId("stopped-words"), `Stopped after ${soFar}${done ? ", which are kept" : ""}.`);
}

async function copy() {
  location.assign((await post(`/api/items/${facts.id}/copy`)).address);
}
