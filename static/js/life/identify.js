/** The panel that says what the board, or the selection, is. */

import { get, prefixed } from "../api.js";
import { byId, grouped, make, onClick } from "../dom.js";
import { RequestJob } from "../job.js";
import { rectFrom } from "../world/geometry.js";
import { isOpen } from "../world/panels.js";
import { drawAxes } from "./axes.js";

/**
 * @typedef {object} Identity
 * @property {string} generation
 * @property {string} description
 * @property {boolean} staysPut whether its axes hold while the board runs
 * @property {string | null} name
 * @property {string | null} apgcode
 * @property {string | null} atlas the address of its entry there
 * @property {{name: string, words: string, mirrors: string[], centre: string[]} | null} symmetry
 * @property {Record<string, string> | null} bounds
 */

const MILLISECONDS_AFTER_AN_EDIT = 300;

/** @param {import("./board.js").Board} board @param {import("./selection.js").Selection} selection */
export function setUpIdentify({ link, stage }, selection) {
  const card = byId("identity");
  /** @type {Identity | null} */
  let found = null;
  /** @type {RequestJob | null} */
  let job = null;
  let [askedAt, edition, timer] = ["", 0, 0];

  /** Give up any question that is under way, and any answer. @param {string} words */
  function forget(words) {
    clearTimeout(timer);
    job?.cancel();
    [job, found] = [null, null];
    card.replaceChildren(make("p", { className: "hint" }, words));
    showBusy(false);
    stage.redraw();
  }

  async function identify() {
    forget("Looking…");
    if (!isOpen("identify")) return;
    const own = new RequestJob();
    job = own;
    showBusy(true);
    await link.settled();
    const [{ rect }, address] = [selection, `/api/life/${link.id}/identity`];
    [askedAt, edition] = [link.frame?.time ?? "", link.frame?.status.edition];
    const refused = (/** @type {Error} */ error) => job === own && forget(error.message);
    const answer = await own.run(get, address, rect ?? {}).catch(refused);
    if (job !== own || !answer) return;
    [job, found] = [null, answer];
    card.replaceChildren(...describe(answer, rect ? "selection" : "board"));
    showBusy(false);
    stage.redraw();
  }

  function identifySoon() {
    forget("Looking…");
    timer = setTimeout(identify, MILLISECONDS_AFTER_AN_EDIT);
  }

  selection.onSettle = identifySoon;
  onClick("identify-again", () => void identify());
  onClick("identify-cancel", () => forget("Cancelled."));
  byId("identify-panel").addEventListener("open", identify);
  byId("identify-panel").addEventListener("close", () => forget(""));
  // While the board plays an answer stands, with the generation that it is about.
  link.onFrame(({ status, playing, time }) => {
    if (!isOpen("identify") || (status.edition === edition && (playing || time === askedAt)))
      return;
    [askedAt, edition] = [time, status.edition];
    identifySoon();
  });
  stage.layers.push(() => {
    const isTrueNow = found?.staysPut || link.frame?.time === found?.generation;
    if (found && isTrueNow) drawSymmetry(stage, found);
  });
}

/** @param {boolean} isBusy */
function showBusy(isBusy) {
  byId("identify-cancel").hidden = !isBusy;
  byId("identify-again").hidden = isBusy;
}

/** @param {Identity} identity @param {string} what */
function describe({ generation, description, name, apgcode, atlas, symmetry }, what) {
  /** @type {[string, Node | string | null][]} */
  const facts = [
    ["Looked at", `the ${what}, at generation ${grouped(generation)}`],
    ["apgcode", apgcode && make("code", {}, apgcode)],
    ["Symmetry", symmetry && `${symmetry.name}: ${symmetry.words}`],
  ];
  const entries = facts.flatMap(([term, value]) =>
    value ? [make("dt", {}, term), make("dd", {}, value)] : [],
  );
  return [
    make("h3", {}, name ?? `The ${what}`),
    make("p", {}, description),
    make("dl", { className: "facts" }, ...entries),
    ...(atlas ? [make("a", { href: prefixed(atlas) }, "See it in the atlas of still lifes")] : []),
  ];
}

/** @param {import("../world/stage.js").Stage} stage @param {Identity} identity */
function drawSymmetry(stage, identity) {
  const [{ symmetry }, bounds] = [identity, rectFrom(identity.bounds)];
  if (!symmetry || symmetry.name === "C1" || !bounds) return;
  const [[x, y], [, , width, height]] = [symmetry.centre.map(BigInt), stage.box(bounds)];
  const reach = Math.max(width, height) / 2 + 28 * devicePixelRatio;
  drawAxes(stage, { x, y }, symmetry.mirrors, reach);
}
