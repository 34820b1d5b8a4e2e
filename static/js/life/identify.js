/** The panel that says what the board, or the selection, is. */

import { prefixed } from "../api.js";
import { copyText } from "../clipboard.js";
import { byId, grouped, make, onClick, setText } from "../dom.js";
import { rectFrom } from "../world/geometry.js";
import { drawAxes } from "./axes.js";
import { Question } from "./question.js";
import { factList, statisticsFold } from "./statistics.js";

/**
 * @typedef {{name: string, words: string, mirrors: string[], centre: string[], beyond: number[]}} Symmetry
 * @typedef {object} Identity
 * @property {string} generation
 * @property {string} description
 * @property {boolean} staysPut whether its axes hold while the board runs
 * @property {string | null} name
 * @property {string | null} apgcode
 * @property {string | null} atlas the address of its entry there
 * @property {string | null} catagolue the address of its page there
 * @property {boolean} isNamedAsDrawn whether the name is of the cells as they are now
 * @property {import("./statistics.js").Statistics | null} statistics
 * @property {boolean} becomesIt whether the name and the rest are of a later generation
 * @property {Symmetry | null} symmetry
 * @property {Symmetry | null} drawingSymmetry of the cells that were looked at
 * @property {Record<string, string> | null} bounds
 */

const LONGEST_CODE_SHOWN = 48;

/** @param {import("./board.js").Board} board
 * @param {import("./selection.js").Selection} selection */
export function setUpIdentify({ link, stage }, selection) {
  /** @type {Identity | null} */
  let found = null;
  let what = "board";
  const whole = byId("identify-whole", HTMLInputElement);
  const question = new Question("identify", link, {
    path: "identity",
    fields() {
      const area = whole.checked ? null : selection.rect;
      what = area ? "selection" : "board";
      return area ?? {};
    },
    show(answer, hint) {
      found = answer;
      const words = found
        ? describe(found, what, link.setup.isHexagonal)
        : [make("p", { className: "hint" }, hint)];
      byId("identity").replaceChildren(...words);
      stage.redraw();
    },
  });
  selection.onSettle.push(() => {
    byId("identify-scope").hidden = !selection.rect;
    question.askSoon();
  });
  whole.addEventListener("change", () => question.askSoon());
  stage.layers.push(() => {
    const isTrueNow = found?.staysPut || link.frame?.time === found?.generation;
    if (found && isTrueNow) drawSymmetry(stage, found);
  });
}

/** @param {Identity} identity @param {string} what @param {boolean} isHexagonal */
function describe(identity, what, isHexagonal) {
  const { generation, description, name, apgcode, atlas, becomesIt, statistics } = identity;
  /** @param {Symmetry | null} symmetry */
  const inWords = (symmetry) => symmetry && `${symmetry.name}: ${symmetry.words}`;
  /** @type {[string, Node | string | null][]} */
  const facts = [
    ["Looked at", `the ${what}, at generation ${grouped(generation)}`],
    [becomesIt ? "Symmetry now" : "Symmetry", inWords(identity.drawingSymmetry)],
    ["Symmetry once settled", becomesIt ? inWords(identity.symmetry) : null],
    [
      becomesIt ? "apgcode once settled" : "apgcode",
      apgcode && codeOf(apgcode, identity.catagolue),
    ],
  ];
  const isLaterName = name && becomesIt && !identity.isNamedAsDrawn;
  return [
    make("h3", {}, isLaterName ? `Becomes: ${name}` : (name ?? `The ${what}`)),
    make("p", {}, description),
    factList(facts),
    ...(statistics ? [statisticsFold(statistics, becomesIt, isHexagonal)] : []),
    ...(atlas ? [make("a", { href: prefixed(atlas) }, "See it in the atlas of still lifes")] : []),
  ];
}

/** The code, unless it is too long to read, with ways to take it elsewhere.
 * @param {string} apgcode @param {string | null} catagolue */
function codeOf(apgcode, catagolue) {
  const isLong = apgcode.length > LONGEST_CODE_SHOWN;
  const copy = make("button", { type: "button", title: "Copy the apgcode" }, "Copy");
  onClick(copy, async () => (await copyText(apgcode)) && setText(copy, "Copied"));
  const link = { href: catagolue ?? "", target: "_blank", rel: "noreferrer" };
  return make(
    "div",
    { className: "apgcode" },
    make("code", {}, isLong ? `${apgcode.split("_")[0]}_…` : apgcode),
    copy,
    ...(catagolue ? [make("a", link, "Catagolue")] : []),
  );
}

/** @param {import("../world/stage.js").Stage} stage @param {Identity} identity */
function drawSymmetry(stage, identity) {
  const [symmetry, bounds] = [identity.drawingSymmetry, rectFrom(identity.bounds)];
  if (!symmetry || symmetry.name === "C1" || !bounds) return;
  const [[x, y], [, , width, height]] = [symmetry.centre.map(BigInt), stage.box(bounds)];
  const reach = Math.max(width, height) / 2 + 28 * devicePixelRatio;
  drawAxes(stage, { x, y }, symmetry.mirrors, reach, symmetry.beyond);
}
