/** A panel's question about the board: asked as it opens, and again after each edit or pause. */

import { get } from "../api.js";
import { byId, onClick } from "../dom.js";
import { countPressOnce } from "../double-click.js";
import { RequestJob } from "../job.js";
import { isOpen } from "../world/panels.js";

/** @import { Link } from "./frame.js" */

/**
 * @typedef {object} Topic
 * @property {string} path under the world's address
 * @property {() => Record<string, string | number | bigint>} [fields]
 * @property {(answer: any, hint: string) => void} show the answer, or null and why there is none
 */

const MILLISECONDS_AFTER_AN_EDIT = 300;

export class Question {
  /** @type {RequestJob | null} */
  #job = null;
  #askedAt = "";
  #edition = 0;
  #timer = 0;
  #panel;
  #link;
  #topic;

  /** @param {string} panel @param {Link} link @param {Topic} topic */
  constructor(panel, link, topic) {
    this.#panel = panel;
    this.#link = link;
    this.#topic = topic;
    onClick(`${panel}-again`, () => void this.#ask());
    onClick(`${panel}-cancel`, () => this.#forget("Cancelled."));
    byId(`${panel}-panel`).addEventListener("open", () => {
      countPressOnce(); // or the second press of a double click would close the panel again
      this.#ask();
    });
    byId(`${panel}-panel`).addEventListener("close", () => this.#forget(""));
    // While the board plays an answer stands, with the generation that it is about.
    link.onFrame(({ status, playing, time }) => {
      const stands = status.edition === this.#edition && (playing || time === this.#askedAt);
      if (stands || !isOpen(panel)) return;
      [this.#askedAt, this.#edition] = [time, status.edition];
      this.askSoon();
    });
  }

  askSoon() {
    this.#forget("Looking…");
    this.#timer = setTimeout(() => this.#ask(), MILLISECONDS_AFTER_AN_EDIT);
  }

  async #ask() {
    this.#forget("Looking…");
    if (!isOpen(this.#panel)) return;
    const [job, link, { path, fields }] = [new RequestJob(), this.#link, this.#topic];
    this.#follow(job);
    await link.settled();
    [this.#askedAt, this.#edition] = [link.frame?.time ?? "", link.frame?.status.edition ?? 0];
    const refused = (/** @type {Error} */ error) =>
      this.#job === job && this.#forget(error.message);
    const answering = job.run(get, `/api/life/${link.id}/${path}`, fields?.()).catch(refused);
    job.onProgress = (share) => this.#job === job && this.#bar.setAttribute("value", `${share}`);
    job.onWaiting = (why) => this.#job === job && this.#topic.show(null, why ?? "Looking…");
    const answer = await answering;
    if (this.#job !== job || !answer) return;
    this.#follow(null);
    this.#topic.show(answer, "");
  }

  /** Give up any question that is under way, and any answer. @param {string} hint */
  #forget(hint) {
    clearTimeout(this.#timer);
    this.#job?.cancel();
    this.#follow(null);
    this.#topic.show(null, hint);
  }

  get #bar() {
    return byId(`${this.#panel}-progress`);
  }

  /** @param {RequestJob | null} job */
  #follow(job) {
    this.#job = job;
    this.#bar.removeAttribute("value");
    this.#bar.hidden = !job;
    byId(`${this.#panel}-cancel`).hidden = !job;
    byId(`${this.#panel}-again`).hidden = Boolean(job);
  }
}
