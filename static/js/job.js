/** Background work, as a page shows it: a bar, the time left and Cancel, kept fresh by polling. */

import { download, get, prefixed, query, Refusal } from "./api.js";
import { byId, make, setText } from "./dom.js";
import { reword, toast } from "./toast.js";

/**
 * @typedef {object} Job
 * @property {boolean} running
 * @property {boolean} waiting for its turn, or for memory
 * @property {boolean} [compiling] as it may in the first minutes after an install
 * @property {number} done
 * @property {number} total
 * @property {number | null} secondsLeft
 * @property {string | null} problem
 */

const WAITING = "The server is busy, so this is waiting for its turn…";
export const COMPILING = "Compiling this for its first use. Next time it will be quick…";
const POLL_MS = { usual: 400, afterFailure: 3000 };

export class JobBar {
  #bar = make("progress", { ariaLabel: "Progress" });
  #words = make("span");
  #timeLeft = make("span", { className: "hint" });
  #cancel = make("button", { type: "button" }, "Cancel");
  #element;

  /** @param {string} id of an empty element @param {() => unknown} cancel */
  constructor(id, cancel) {
    this.#element = byId(id);
    this.#element.append(make("p", {}, this.#words, this.#timeLeft), this.#bar, this.#cancel);
    this.#cancel.addEventListener("click", () => cancel());
  }

  /** It shows only while the job runs.
   * @param {Job | null} job @param {string} words @param {boolean} mayCancel */
  show(job, words = "", mayCancel = false) {
    this.#element.hidden = !job?.running;
    this.#cancel.hidden = !mayCancel;
    if (job?.done) this.#bar.value = job.done / job.total;
    else this.#bar.removeAttribute("value");
    setText(this.#words, delayOf(job) ?? words);
    setText(this.#timeLeft, job?.secondsLeft ? `${roughly(job.secondsLeft)} left` : "");
  }
}

/** A job that one request waits for. Cancel stops it, and so does leaving the page.
 * The page polls meanwhile, which also tells the server that somebody is still waiting. */
export class RequestJob {
  /** Called with the share that is done, once that is known. @type {(share: number) => void} */
  onProgress = () => {};
  /** Called with why it is delayed, and with null when it goes on.
   * @type {(why: string | null) => void} */
  onWaiting = (why) => this.#showWait(why);
  #ticket = Math.random().toString(36).slice(2);
  #abort = new AbortController();
  #hasEnded = false;
  /** @type {string | null} */
  #delay = null;
  /** @type {HTMLElement | null} */
  #waitNote = null;

  /**
   * @template Answer
   * @param {(address: string, options: RequestInit) => Promise<Answer>} ask
   * @param {string} path @param {Record<string, string | number | bigint>} fields
   * @returns {Promise<Answer | null>} null if it was cancelled
   */
  async run(ask, path, fields = {}) {
    const [{ signal }, cancel] = [this.#abort, () => this.cancel()];
    const firstPoll = setTimeout(() => this.#follow(), POLL_MS.usual);
    addEventListener("pagehide", cancel);
    try {
      return await ask(path + query({ ...fields, job: this.#ticket }), { signal });
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    } finally {
      this.#hasEnded = true;
      this.#noteWaiting(null);
      clearTimeout(firstPoll);
      removeEventListener("pagehide", cancel);
    }
  }

  get isCancelled() {
    return this.#abort.signal.aborted;
  }

  cancel() {
    if (!this.#hasEnded) navigator.sendBeacon(prefixed(`/api/jobs/${this.#ticket}/cancel`));
    this.#abort.abort();
  }

  /** A hidden page's timers may stall for a minute, so there the server does the waiting. */
  async #follow() {
    while (!this.#hasEnded) {
      const isHidden = document.hidden;
      /** @type {Job | null} */
      const job = await get(`/api/jobs/${this.#ticket}${isHidden ? "?wait" : ""}`).catch(
        () => null,
      );
      if (this.#hasEnded) return;
      this.#noteWaiting(delayOf(job));
      if (job?.total) this.onProgress(job.done / job.total);
      if (!isHidden || !job) await new Promise((resume) => setTimeout(resume, POLL_MS.usual));
    }
  }

  /** @param {string | null} why */
  #noteWaiting(why) {
    if (why !== this.#delay) this.onWaiting(why);
    this.#delay = why;
  }

  /** @param {string | null} why */
  #showWait(why) {
    this.#waitNote?.remove();
    const action = { label: "Cancel", run: () => this.cancel() };
    this.#waitNote = why ? toast(why, { action, seconds: null }) : null;
  }
}

/** Say why a job is not at its work, if it is not. @param {Job | null} job */
function delayOf(job) {
  if (job?.waiting) return WAITING;
  return job?.compiling ? COMPILING : null;
}

/** Send a file to a job, and give its answer, or null if that was cancelled.
 * @param {string} path @param {Blob | FormData | string} body
 * @param {Record<string, string | number | bigint>} [fields] @returns {Promise<any>} */
export function postToJob(path, body, fields) {
  return new RequestJob().run(
    (address, options) => get(address, { ...options, method: "POST", body }),
    path,
    fields,
  );
}

/** Download a file that a job makes. @param {string} path */
export function downloadFromJob(path) {
  return new RequestJob().run(download, path);
}

/** A RequestJob with a toast that tells how far it has come, and offers Cancel. */
export class JobNote {
  job = new RequestJob();
  #toast;

  /** @param {string} words */
  constructor(words) {
    const action = { label: "Cancel", run: () => this.job.cancel() };
    this.#toast = toast(`${words}…`, { action, seconds: null });
    this.job.onProgress = (share) => this.show(share, words);
    this.job.onWaiting = (why) => reword(this.#toast, why ?? `${words}…`);
  }

  /** @param {number} share @param {string} words */
  show(share, words) {
    reword(this.#toast, `${words}… ${Math.floor(100 * share)}%`);
  }

  remove() {
    this.#toast.remove();
  }
}

/** Such as "about 40 seconds". @param {number} seconds */
export function roughly(seconds) {
  if (seconds < 8) return "a few seconds";
  if (seconds < 55) return `about ${5 * Math.round(seconds / 5)} seconds`;
  if (seconds < 90) return "about a minute";
  if (seconds < 90 * 60) return `about ${Math.round(seconds / 60)} minutes`;
  return `about ${Math.round(seconds / 3600)} hours`;
}

/** Call `look` for as long as it answers true. It outlasts a server that is down for a while.
 * A failure stays on show for as long as it lasts, since the page is out of date meanwhile.
 * @param {() => Promise<boolean>} look */
export async function poll(look, milliseconds = POLL_MS.usual) {
  const action = { label: "Dismiss", run: () => {} };
  /** @type {HTMLElement | null} */
  let failure = null;
  for (;;) {
    try {
      const goesOn = await look();
      failure?.remove();
      failure = null;
      if (!goesOn) return;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      failure ??= toast(error.message, { problem: true, action, seconds: null });
    }
    const pause = failure ? POLL_MS.afterFailure : milliseconds;
    await new Promise((resume) => setTimeout(resume, pause));
  }
}
