/** The soup search page: a form, beside a stored search and its finds as they come. */

import { download, get, post, query } from "../api.js";
import { byId, embedded, goTo, onClick, onSubmit, setText } from "../dom.js";
import { poll } from "../job.js";
import { recalled, remember } from "../page-memory.js";
import { StoredJob } from "../stored-job.js";
import { showFinds } from "./finds.js";

/** @type {{id: string | null, yours: boolean, root: string, count: number,
 *   isHexagonal: boolean}} */
const facts = embedded("facts");
const address = `/api/soups/${facts.id}`;

const fields = [
  ...byId("plan").querySelectorAll("input"),
  ...byId("plan").querySelectorAll("select"),
];

for (const [nth, value] of (recalled("form") ?? []).entries()) fields[nth].value = value;
byId("plan").addEventListener("change", rememberForm);
onSubmit("plan", begin);
if (facts.id) follow();

function rememberForm() {
  const values = fields.map(({ value }) => value);
  remember("form", values);
}

async function begin() {
  rememberForm();
  const named = Object.fromEntries(new FormData(byId("plan", HTMLFormElement)));
  const plan = { ...named, count: byId("count", HTMLInputElement).valueAsNumber };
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
