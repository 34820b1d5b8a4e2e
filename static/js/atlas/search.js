/** A size that has yet to be searched: what that will cost, and then how it is going. */

import { get, post } from "../api.js";
import { byId, onClick, setText } from "../dom.js";
import { JobBar, poll, roughly } from "../job.js";
import { facts } from "./facts.js";
import { currentPlace } from "./place.js";

/**
 * @typedef {object} Search
 * @property {boolean} ready
 * @property {number} expectedSeconds
 * @property {import("../job.js").Job | null} job
 * @property {boolean} yours
 */

const panel = byId("searching");
const bar = new JobBar("job", () => post(`/api/still-lifes/${currentPlace().cells}/cancel`));
/** @param {number} cells */
const addressOf = (cells) => `/api/still-lifes/${cells}/search`;

onClick("start-search", () => post(addressOf(currentPlace().cells)));

/** Ends when a size has been searched, by whomever, or is no longer wanted.
 * @param {number} cells @param {() => boolean} isWanted @param {() => void} onWait */
export async function searched(cells, isWanted, onWait) {
  if (cells <= facts.largestSmall) await post(addressOf(cells));
  await poll(async () => {
    /** @type {Search} */
    const search = await get(addressOf(cells));
    if (!isWanted()) return false;
    panel.hidden = search.ready;
    if (search.ready) return false;
    onWait();
    show(cells, search);
    return true;
  });
}

/** The small sizes fill the table, whichever size is on show. */
export async function smallSizesSearched() {
  const address = addressOf(facts.largestSmall);
  await post(address);
  await poll(async () => Boolean((await get(address)).job?.running));
}

/** @param {number} cells @param {Search} search */
function show(cells, search) {
  const { job, yours } = search;
  const words = job?.done ? `Searching: ${Math.floor((100 * job.done) / job.total)}%` : "Starting…";
  bar.show(job, words, yours);
  byId("start-search").hidden = Boolean(job?.running);
  setText(byId("search-problem"), job?.problem ?? "");
  setText(byId("search-words"), explanation(cells, search));
}

/** @param {number} cells @param {Search} search */
function explanation(cells, { job, yours, expectedSeconds }) {
  if (!job?.running)
    return `Nobody has searched ${cells} cells here yet. Finding every ${cells > facts.largestWhole ? "mirrored " : ""}figure keeps all the cores busy for ${roughly(expectedSeconds)}. After that they are kept, and open at once.`;
  const whose = yours ? "The search" : "Someone else started this search. It";
  return `${whose} goes on if you leave the page, and its figures are kept for everyone.`;
}
