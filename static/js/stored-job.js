/** An experiment or a soup search, which goes on without its page: its bar, Resume, and copying. */

import { openCopyOf, post } from "./api.js";
import { byId, counted, grouped, onClick, setText } from "./dom.js";
import { JobBar } from "./job.js";
import { asSentence } from "./toast.js";

export class StoredJob {
  #bar;

  /** @param {string} address @param {{id: string | null, yours: boolean}} item
   * @param {number} total @param {string} noun for one of those */
  constructor(address, { id, yours }, total, noun) {
    this.yours = yours;
    this.total = total;
    this.noun = noun;
    this.#bar = new JobBar("job", () => post(`${address}/cancel`));
    if (yours) onClick("resume", () => post(`${address}/resume`));
    else onClick("copy", () => openCopyOf(id));
  }

  /** @param {import("./job.js").Job | null} job @param {number} done
   * @param {string | null} [refusal] why it can go no further
   * @returns {boolean} whether to look again: another tab may resume one that has stopped */
  show(job, done, refusal = null) {
    const { yours, total, noun } = this;
    const soFar = `${grouped(done)} of ${counted(total, noun)}`;
    const words = done ? soFar : "Starting…";
    this.#bar.show(job && { ...job, done, total }, words, yours);
    setText(byId("job-problem"), asSentence(refusal ?? job?.problem ?? ""));
    if (yours) byId("resume").hidden = Boolean(refusal);
    byId("stopped").hidden = job?.running || done === total;
    setText(byId("stopped-words"), `Stopped after ${soFar}${done ? ", which are kept" : ""}.`);
    return Boolean(job?.running) || (done < total && !refusal);
  }
}
