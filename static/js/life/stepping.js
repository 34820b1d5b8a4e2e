/** What stepping a selection and stepping a paste share: the stride, the wait and the wording. */

import { get, Refusal } from "../api.js";
import { byId, grouped } from "../dom.js";
import { RequestJob } from "../job.js";
import { toast } from "../toast.js";

/** @import { Link } from "./frame.js" */
/** @import { Turn } from "../world/link.js" */

const MILLISECONDS_UNTIL_A_NOTE = 500;

/** Presses that take their turns with all other edits. One that fails drops those behind it. */
export class Stepper {
  #link;
  #waiting = 0;
  /** Goes up whenever the presses that wait are dropped. */
  #round = 0;
  /** @type {RequestJob | null} */
  #job = null;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  /** @param {bigint} direction 1 or -1 @param {(steps: bigint, turn: Turn) => Promise<void>} step */
  async press(direction, step) {
    const [steps, round] = [direction * stride(), this.#round];
    this.#waiting += 1;
    await this.#link.inTurn(async (turn) => {
      try {
        if (round === this.#round) await step(steps, turn);
      } catch (refusal) {
        this.cancel();
        throw refusal;
      } finally {
        this.#waiting -= 1;
      }
    });
  }

  /** Wait for a job, and offer Cancel if it is slow.
   * @param {string} path under the world's address @param {Record<string, number | bigint>} fields
   * @param {Blob | string} [body] @returns {Promise<any>} null if it was cancelled */
  async ask(path, fields, body) {
    const job = new RequestJob();
    const action = { label: "Cancel", run: () => this.cancel() };
    /** @type {HTMLElement | undefined} */
    let note;
    const timer = setTimeout(() => {
      note = toast("Stepping…", { action, seconds: null });
    }, MILLISECONDS_UNTIL_A_NOTE);
    job.onWaiting = () => {};
    this.#job = job;
    /** @param {string} address @param {RequestInit} options */
    const post = (address, options) => get(address, { ...options, method: "POST", body });
    return job.run(post, `/api/life/${this.#link.id}/${path}`, fields).finally(() => {
      clearTimeout(timer);
      note?.remove();
    });
  }

  cancel() {
    this.#round += 1;
    this.#job?.cancel();
  }
}

function stride() {
  const field = byId("part-stride", HTMLInputElement);
  if (field.checkValidity()) return BigInt(field.valueAsNumber);
  const most = grouped(field.max);
  throw new Refusal(`“Generations at a time”, under More, is a whole number from 1 to ${most}.`);
}

/** Such as "+4". @param {bigint} number */
export function signed(number) {
  return `${number > 0n ? "+" : ""}${grouped(number)}`;
}

/** Such as "x 3, y -2". @param {import("../world/geometry.js").Cell} cell */
export function positionOf({ x, y }) {
  return `x ${grouped(x)}, y ${grouped(y)}`;
}
