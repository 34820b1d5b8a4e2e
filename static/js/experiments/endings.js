/** How runs ended, in paint and in words. Only what a row knows is told. */

import { counted, grouped } from "../dom.js";
import { facts } from "./facts.js";

/** @typedef {import("./facts.js").Row} Row */

/** @param {string} name of a look @returns {import("./measures.js").Stripe} */
export function stripeOf(name, end = 1) {
  const { colour, kind } = facts.looks[name];
  return { colour, isHatched: kind === "absent", end };
}

/** @param {Row} row */
function looksAlive(row) {
  return facts.looks[row.look].kind === "alive";
}

/** Both groups lasted, but nobody knows whether each of their species did. @param {Row} row */
export function mayHideALoss(row) {
  return looksAlive(row) && row.unrecorded.length > 0;
}

/** The answer to the experiment's question. @param {Row[][]} tiles */
export function finding(tiles) {
  const tried = tiles.filter((rows) => rows.length);
  const alive = tried.filter((rows) => rows.every(looksAlive));
  const where = `in every run at ${grouped(alive.length)} of ${counted(tried.length, "setting")}`;
  const soFar = tiles.some((rows) => rows.length < facts.plan.runs) ? " so far" : "";
  if (!alive.flat().some(mayHideALoss)) return `The ocean stayed alive ${where}${soFar}.`;
  return (
    `Both groups lasted, with no known loss, ${where}${soFar}. An earlier Tidelife did not ` +
    "record whether single species died out: run it as a new experiment to find out."
  );
}

/** What follows a look's label in the list of runs. @param {Row} row */
export function detailOf(row) {
  const deaths = Object.entries(row.extinct_at).map(
    ([name, step]) => `${facts.labels[name]} died out at step ${grouped(step)}`,
  );
  const absences = row.absent.map((name) => `${facts.labels[name]} was absent`);
  const unknown = row.unrecorded.map((name) => facts.labels[name]).join(", ");
  const doubt = unknown && `not recorded: ${unknown}`;
  return [...deaths, endOf(row), ...absences, doubt].filter(Boolean).join("; ");
}

/** @param {Row} row */
function endOf(row) {
  const step = `step ${grouped(row.steps)}`;
  if (Object.values(row.extinct_at).includes(row.steps)) return "";
  if (row.period) return `period ${grouped(row.period)}, lag ${row.lag}`;
  if (looksAlive(row)) return `${mayHideALoss(row) ? "both groups there" : "alive"} at ${step}`;
  return facts.looks[row.look].rare ? `ran to ${step}` : `at ${step}`;
}
