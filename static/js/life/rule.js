/** The rule box, with the board's edges and size. */

import { byId, onSubmit, setText } from "../dom.js";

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
  const apply = () => {
    const isSpeltOut = !edges.value || rule.value.includes(":");
    const suffix = isSpeltOut ? "" : `:${LETTERS[edges.value]}${width.value},${height.value}`;
    board.link.send("rule", { rule: rule.value + suffix });
  };
  onSubmit("rule-form", apply);
  edges.addEventListener("change", showSize);
  named.addEventListener("change", () => {
    rule.value = named.value;
    apply();
  });

  /** @type {string | undefined} */
  let shownArea;
  board.link.onSetup((setup) => {
    named.value = rule.value = setup.rule;
    if (named.selectedIndex < 0) named.value = "";
    explain(setup.rule);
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
