/** The panel that says what the board, or the selection, is. */

import { prefixed } from "../api.js";
import { byId, grouped, make } from "../dom.js";
import { rectFrom } from "../world/geometry.js";
import { drawAxes } from "./axes.js";
import { Question } from "./question.js";

/**
 * @typedef {{name: string, words: string, mirrors: string[], centre: string[], beyond: number[]}} Symmetry
 * @typedef {object} Identity
 * @property {string} generation
 * @property {string} description
 * @property {boolean} staysPut whether its axes hold while the board runs
 * @property {string | null} name
 * @property {string | null} apgcode
 * @property {string | null} atlas the address of its entry there
 * @property {boolean} becomesIt whether the name and the rest are of a later generation
 * @property {Symmetry | null} symmetry
 * @property {Symmetry | null} drawingSymmetry of the cells that were looked at
 * @property {Record<string, string> | null} bounds
 */

/** @param {import("./board.js").Board} board
 * @param {import("./selection.js").Selection} selection */
export function setUpIdentify({ link, stage }, selection) {
  /** @type {Identity | null} */
  let found = null;
  let what = "board";
  const question = new Question("identify", link, {
    path: "identity",
    fields() {
      what = selection.rect ? "selection" : "board";
      return selection.rect ?? {};
    },
    show(answer, hint) {
      found = answer;
      const words = found ? describe(found, what) : [make("p", { className: "hint" }, hint)];
      byId("identity").replaceChildren(...words);
      stage.redraw();
    },
  });
  selection.onSettle.push(() => question.askSoon());
  stage.layers.push(() => {
    const isTrueNow = found?.staysPut || link.frame?.time === found?.generation;
    if (found && isTrueNow) drawSymmetry(stage, found);
  });
}

/** @param {Identity} identity @param {string} what */
function describe(identity, what) {
  const { generation, description, name, apgcode, atlas, becomesIt } = identity;
  /** @param {Symmetry | null} symmetry */
  const inWords = (symmetry) => symmetry && `${symmetry.name}: ${symmetry.words}`;
  /** @type {[string, Node | string | null][]} */
  const facts = [
    ["Looked at", `the ${what}, at generation ${grouped(generation)}`],
    [becomesIt ? "Symmetry now" : "Symmetry", inWords(identity.drawingSymmetry)],
    ["Symmetry once settled", becomesIt ? inWords(identity.symmetry) : null],
    [becomesIt ? "apgcode once settled" : "apgcode", apgcode && make("code", {}, apgcode)],
  ];
  const entries = facts.flatMap(([term, value]) =>
    value ? [make("dt", {}, term), make("dd", {}, value)] : [],
  );
  return [
    make("h3", {}, name && becomesIt ? `Becomes: ${name}` : (name ?? `The ${what}`)),
    make("p", {}, description),
    make("dl", { className: "facts" }, ...entries),
    ...(atlas ? [make("a", { href: prefixed(atlas) }, "See it in the atlas of still lifes")] : []),
  ];
}

/** @param {import("../world/stage.js").Stage} stage @param {Identity} identity */
function drawSymmetry(stage, identity) {
  const [symmetry, bounds] = [identity.drawingSymmetry, rectFrom(identity.bounds)];
  if (!symmetry || symmetry.name === "C1" || !bounds) return;
  const [[x, y], [, , width, height]] = [symmetry.centre.map(BigInt), stage.box(bounds)];
  const reach = Math.max(width, height) / 2 + 28 * devicePixelRatio;
  drawAxes(stage, { x, y }, symmetry.mirrors, reach, symmetry.beyond);
}
