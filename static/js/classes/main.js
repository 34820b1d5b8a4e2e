/** The teacher's page, put together. It asks the server about the class every second. */

import { download, get, post, prefixed } from "../api.js";
import { byId, counted, goTo, onClick, setPressed, setText } from "../dom.js";
import { downloadFromJob, poll } from "../job.js";
import { showCards } from "./cards.js";
import { Pool } from "./pool.js";
import { PupilDialog } from "./pupil-dialog.js";
import { isSure } from "./sure.js";

/**
 * @typedef {object} Overview
 * @property {string} name
 * @property {Record<string, boolean>} switches by the ids of their buttons
 * @property {import("./cards.js").Pupil[]} pupils
 */

const POLL_MS = 1000;
const SWITCHES = ["is_paused", "shows_answers", "is_open"];
const DELETING =
  "The pupils' names and answers are deleted for good. Pupils keep their own worlds.";

const api = `/api/classes/${byId("class").dataset.id}`;
const pool = new Pool(api);
const dialog = new PupilDialog(api, refresh);
/** @type {Overview | null} */
let overview = null;
let turns = 0;

for (const name of SWITCHES) {
  onClick(name, async () => {
    const body = JSON.stringify({ switch: name, is_on: !overview?.switches[name] });
    await post(`${api}/switch`, body).finally(refresh);
  });
}
onClick("resize-code", async () => showCode(!byId("way-in").classList.contains("large")));
onClick("show-pupils", () => showView(""));
onClick("show-pool", () => showView("#pool"));
onClick("download-answers", () => download(`${api}/answers.csv`));
onClick("download-worlds", () => downloadFromJob(`${api}/worlds.zip`));
onClick("delete", async () => {
  if (!(await isSure(DELETING, "Delete for good"))) return;
  await post(`${api}/delete`);
  await goTo(prefixed("/"));
});
document.addEventListener("visibilitychange", () => document.hidden || refresh());
showView(location.hash);
poll(async () => document.hidden || refresh().then(() => true), POLL_MS);

async function refresh() {
  const turn = ++turns;
  /** @type {Overview} */
  const latest = await get(api);
  if (turn !== turns) return;
  if (!overview) showCode(latest.pupils.length === 0);
  overview = latest;
  byId("class").inert = false;
  setText(byId("class-name"), latest.name);
  showSwitches(latest.switches);
  setText(byId("head-count"), headCount(latest.pupils));
  for (const id of ["download-answers", "download-worlds"]) byId(id).hidden = !latest.pupils.length;
  showCards(latest.pupils, (pupil) => dialog.open(pupil));
  dialog.follow(latest.pupils);
  pool.follow(latest.name, latest.switches.shows_answers);
}

/** @param {Record<string, boolean>} switches */
function showSwitches(switches) {
  for (const name of SWITCHES) {
    setText(byId(name), byId(name).dataset[switches[name] ? "on" : "off"] ?? "");
  }
  byId("is_paused").classList.toggle("primary", switches.is_paused);
  byId("door-closed").hidden = switches.is_open;
}

/** @param {import("./cards.js").Pupil[]} pupils */
function headCount(pupils) {
  if (!pupils.length) return "Nobody has joined yet.";
  const counts = {
    away: pupils.filter(({ isAway }) => isAway).length,
    stuck: pupils.filter(({ stuck }) => stuck.length).length,
  };
  const some = Object.entries(counts).filter(([, count]) => count);
  return [counted(pupils.length, "pupil"), ...some.map(([word, n]) => `${n} ${word}`)].join(", ");
}

/** @param {boolean} isLarge */
function showCode(isLarge) {
  byId("way-in").classList.toggle("large", isLarge);
  setText(byId("resize-code"), isLarge ? "Make it small" : "Make it large");
}

/** The address keeps the view, for a reload. @param {string} hash */
function showView(hash) {
  const isPool = hash === "#pool";
  history.replaceState(null, "", location.pathname + (isPool ? hash : ""));
  [byId("pool").hidden, byId("pupils").hidden] = [!isPool, isPool];
  setPressed(byId("show-pool"), isPool);
  setPressed(byId("show-pupils"), !isPool);
  if (!isPool || !overview) return;
  showCode(false);
  pool.refresh();
}
