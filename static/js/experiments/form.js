/** The form that plans an experiment, and starts it. */

import { post, query, Refusal } from "../api.js";
import { byId, counted, goTo, grouped, onSubmit, setText } from "../dom.js";
import { recalled, remember } from "../page-memory.js";
import { AxisFields } from "./axis.js";
import { facts, settingsIn } from "./facts.js";

const base = byId("base", HTMLSelectElement);
const file = byId("file", HTMLInputElement);
const runButton = byId("run", HTMLButtonElement);
const [across, down] = [new AxisFields("across", false), new AxisFields("down", true)];
const SIZES = ["runs", "steps", "seed"];
const MOST_BYTES_REMEMBERED = 1_000_000; // a larger file has to be chosen again

/** @typedef {{name: string, bytes: ArrayBuffer}} FileCopy the history loses a File itself */

let parameters = facts.parameters;
/** @type {FileCopy | null} */
let fileCopy = null;

/** @param {string} id */
const typed = (id) => byId(id, HTMLInputElement).value;

/** @param {(axes: import("./facts.js").Axis[]) => void} preview is told of each sound plan */
export function setUpForm(preview) {
  offer(facts.parameters);
  for (const [n, axis] of [across, down].entries()) axis.choose(...(facts.plan.axes[n] ?? [""]));
  const review = () => preview(checkedAxes());
  const isRestored = restoreForm();
  const rebase = () => explained(() => loadParameters().then(review));
  byId("plan").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target !== file) explained(review);
  });
  for (const id of ["across", "down"]) byId(id).addEventListener("change", () => explained(review));
  for (const input of [base, file]) input.addEventListener("change", rebase);
  // Back may bring this very page out of the browser's cache, with its button still disabled.
  addEventListener("pageshow", () => {
    runButton.disabled = false;
  });
  byId("plan").addEventListener("change", rememberForm);
  onSubmit("plan", () => explained(start));
  explained(review);
  // A restored ocean may have changed meanwhile, and one may be chosen before this script runs.
  const served = [...base.options].find((option) => option.defaultSelected);
  if (isRestored || base.value !== served?.value) rebase();
}

function rememberForm() {
  const [axes, sizes] = [[across.typed, down.typed], SIZES.map(typed)];
  remember("form", { base: base.value, fileCopy, parameters, axes, sizes });
}

/** Says whether there was anything to restore. */
function restoreForm() {
  const saved = recalled("form");
  if (![...base.options].some((option) => option.value === saved?.base)) return false;
  base.value = saved.base;
  fileCopy = saved.fileCopy;
  if (fileCopy) file.files = listOf(fileCopy);
  offer(saved.parameters);
  [across.typed, down.typed] = saved.axes;
  for (const [n, id] of SIZES.entries()) byId(id, HTMLInputElement).value = saved.sizes[n];
  return true;
}

/** @param {File} [chosen] @returns {Promise<FileCopy | null>} */
async function copyOf(chosen) {
  if (!chosen || chosen.size > MOST_BYTES_REMEMBERED) return null;
  return { name: chosen.name, bytes: await chosen.arrayBuffer() };
}

/** @param {FileCopy} copy */
function listOf({ name, bytes }) {
  const transfer = new DataTransfer();
  transfer.items.add(new File([bytes], name));
  return transfer.files;
}

/** @param {import("./facts.js").Parameter[]} offered */
function offer(offered) {
  parameters = offered;
  for (const axis of [across, down]) axis.offer(parameters);
}

/** A refusal stays beside the button until it is put right. @param {() => unknown} action */
async function explained(action) {
  try {
    setText(byId("plan-problem"), "");
    await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId("plan-problem"), error.message);
    runButton.disabled = false;
  }
}

async function loadParameters() {
  file.hidden = base.value !== "file";
  file.required = !file.hidden;
  if (file.required && !file.files?.length) return;
  offer((await send("/api/experiments/parameters", {})).parameters);
  fileCopy = await copyOf(file.required ? file.files?.[0] : undefined);
  rememberForm();
}

/** Also says how many runs they make. */
function checkedAxes() {
  byId("size").hidden = true;
  if (across.key === down.key) throw new Refusal("Choose two different parameters.");
  const chosen = [across, down].filter((axis) => axis.key);
  const axes = chosen.map(({ label, values }) => ({ label, values }));
  const [settings, each] = [settingsIn(axes), Number(typed("runs"))];
  const sum = `${counted(settings, "setting")} × ${grouped(each)} = ${counted(settings * each, "run")}`;
  setText(byId("size"), sum);
  byId("size").hidden = false;
  if (settings * each > facts.mostRuns)
    throw new Refusal(`An experiment has at most ${counted(facts.mostRuns, "run")}.`);
  return axes;
}

async function start() {
  const [first, second] = checkedAxes();
  runButton.disabled = true;
  rememberForm();
  const { address } = await send("/api/experiments", {
    across: across.key,
    across_values: first.values.join(),
    down: down.key,
    down_values: second?.values.join() ?? "",
    ...Object.fromEntries(SIZES.map((id) => [id, typed(id)])),
  });
  await goTo(address);
}

/** @param {string} path @param {Record<string, string>} fields */
function send(path, fields) {
  const body = base.value === "file" ? file.files?.[0] : undefined;
  return post(path + query({ base: base.value, ...fields }), body);
}
