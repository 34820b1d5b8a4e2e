/** Commands that come in floods. */

/** @import { Link } from "./link.js" */

/** Sends the first of a drag's many commands at once, then only the latest now and again. */
export class Throttle {
  /** @type {[string, object] | null} */
  #waiting = null;
  #resting = false;

  /** @param {Link} link @param {number} milliseconds */
  constructor(link, milliseconds) {
    this.link = link;
    this.milliseconds = milliseconds;
  }

  /** Whether the latest frame shows all that was asked for. */
  get isSettled() {
    return !this.#waiting && this.link.isSettled;
  }

  /** @param {string} type @param {object} fields */
  send(type, fields) {
    this.#waiting = [type, fields];
    if (!this.#resting) this.#tick();
  }

  flush() {
    if (this.#waiting) this.link.send(...this.#waiting);
    this.#waiting = null;
  }

  #tick() {
    this.#resting = this.#waiting !== null;
    this.flush();
    if (this.#resting) setTimeout(() => this.#tick(), this.milliseconds);
  }
}
