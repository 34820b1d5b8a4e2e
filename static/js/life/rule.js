/** The rule box, with the board's edges and size. */

import { byId, onClick, onSubmit, setText } from "../dom.js";
import { showPanel } from "../world/panels.js";

/** @type {Record<string, string>} */
const LETTERS = { plane: "P", torus: "T" };
const LIFE = "B3/S23";
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** @param {import("./board.js").Board} board */
export function setUpRule(board) {
  const [named, edges] = ["named-rule", "edges"].map((id) => byId(id, HTMLSelectElement));
  const [rule, width, height] = ["rule", "width", "height"].map((id) => byId(id, HTMLInputElement));
  const showSize = () => {
    const size = byId("board-size", HTMLFieldSetElement);
    size.hidden = size.disabled = !edges.value;
  };
  /** @param {string} counts @param {string | null} edges @param {string[]} size */
  const apply = (counts, edges, size) => {
    const isSpeltOut = !edges || counts.includes(":");
    board.link.send("rule", { rule: isSpeltOut ? counts : `${counts}:${LETTERS[edges]}${size}` });
  };
  onSubmit("rule-form", () => apply(rule.value, edges.value, [width.value, height.value]));
  edges.addEventListener("change", showSize);
  named.addEventListener("change", () => {
    const { edges, area } = board.link.setup;
    apply(named.value, edges, [area?.width, area?.height]);
  });
  onClick("rule-now", () => showPanel(board.link.watching ? "learn" : "rule"));

  /** @type {string | undefined} */
  let shownArea;
  board.link.onSetup((setup) => {
    named.value = rule.value = setup.rule;
    if (named.selectedIndex < 0) named.value = "";
    explain(setup.rule);
    setText(byId("rule-now"), setup.ruleInBrief);
    edges.value = setup.edges ?? "";
    if (setup.area) [width.value, height.value] = [setup.area.width, setup.area.height];
    showSize();
    const area = JSON.stringify(setup.area);
    if (setup.area && shownArea && area !== shownArea) board.fit();
    shownArea = area;
  });
}

/** The Learn panel teaches Conway's rule, so it must say when the board runs another.
 * @param {string} rule */
function explain(rule) {
  const [births, survivals] = rule.split("/").map((part) => either.format(part.slice(1)));
  const born = births ? `is born with ${births} neighbours` : "is never born";
  const survives = survivals ? `survives with ${survivals}` : "never survives";
  setText(byId("other-rule"), `This board runs ${rule} instead: a cell ${born}, and ${survives}.`);
  byId("other-rule").hidden = rule === LIFE;
}
