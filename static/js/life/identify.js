/** The panel that says what the board, or the selection, is. */

import { get, query } from "../api.js";
import { byId, make, onClick } from "../dom.js";
import { rectFrom } from "../world/geometry.js";
import { isOpen } from "../world/panels.js";
import { drawAxes } from "./axes.js";

/**
 * @typedef {object} Identity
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
  let [isAsking, isOutdated] = [false, false];
  let [askedAt, edition, timer] = ["", 0, 0];

  /** One question at a time; if the board or the selection changes meanwhile, ask again. */
  async function identify() {
    isOutdated = isAsking;
    if (isAsking || !isOpen("identify")) return;
    [isAsking, found, askedAt] = [true, null, link.frame?.time ?? ""];
    clearTimeout(timer);
    const what = selection.rect ? "selection" : "board";
    card.replaceChildren(make("p", { className: "hint" }, `Looking at the ${what}…`));
    try {
      const area = selection.rect ? query(selection.rect) : "";
      found = /** @type {Identity} */ (await get(`/api/life/${link.id}/identity${area}`));
      card.replaceChildren(...describe(found, what));
    } catch (error) {
      card.replaceChildren(make("p", {}, /** @type {Error} */ (error).message));
    }
    isAsking = false;
    stage.redraw();
    if (isOutdated) await identify();
  }

  selection.onSettle = identify;
  onClick("identify-again", identify);
  byId("identify-panel").addEventListener("open", identify);
  link.onFrame(({ status }) => {
    if (status.edition === edition) return;
    edition = status.edition;
    clearTimeout(timer);
    timer = setTimeout(identify, MILLISECONDS_AFTER_AN_EDIT);
  });
  stage.layers.push(() => {
    if (!found || !isOpen("identify")) return;
    if (found.staysPut || link.frame?.time === askedAt) drawSymmetry(stage, found);
  });
}

/** @param {Identity} identity @param {string} what */
function describe({ description, name, apgcode, atlas, symmetry }, what) {
  /** @type {[string, Node | string | null][]} */
  const facts = [
    ["apgcode", apgcode && make("code", {}, apgcode)],
    ["Symmetry", symmetry && `${symmetry.name}: ${symmetry.words}`],
  ];
  const entries = facts.flatMap(([term, value]) =>
    value ? [make("dt", {}, term), make("dd", {}, value)] : [],
  );
  return [
    make("h3", {}, name ?? `The ${what}`),
    make("p", {}, description),
    ...(entries.length ? [make("dl", { className: "facts" }, ...entries)] : []),
    ...(atlas ? [make("a", { href: atlas }, "See it in the atlas of still lifes")] : []),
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
