/** Commands that come in floods, and commands that put one ocean in the place of another. */

import { toast } from "../toast.js";
import { facts } from "./facts.js";

/** @import { Link } from "../world/link.js" */
/** @import { Setup } from "./facts.js" */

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
    return !this.#waiting && (this.link.frame?.handled ?? 0) >= this.link.sent;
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

/** Tell of a painted map or a new species that the next ocean lacks, and offer it back.
 * @param {Link} link */
export function guardOwnWork(link) {
  /** @type {Setup | null} */
  let before = null;
  let undoing = false;
  const undo = () => {
    undoing = link.frame?.status.canUndo && link.send("undo");
  };
  link.onJoin(() => {
    before = null;
  });
  link.onSetup((/** @type {Setup} */ now) => {
    const lost = before && before.edition !== now.edition && !undoing ? lostFrom(before, now) : [];
    const action = { label: "Bring it back", run: undo };
    if (lost.length && !link.watching)
      toast(`The new ocean is without ${new Intl.ListFormat("en").format(lost)}.`, { action });
    [before, undoing] = [now, false];
  });
  return undo;
}

/** @param {Setup} before @param {Setup} now */
function lostFrom(before, now) {
  const kept = [...now.species, ...facts.stock].map(({ name }) => name);
  const species = before.species.filter(({ name }) => !kept.includes(name));
  const painting = before.painted && !now.painted ? ["your painting"] : [];
  return [...painting, ...species.map(({ label }) => label)];
}
