/** The Rule panel: the rule, the board's edges and size, and the gallery. */

import { request } from "../api.js";
import { byId, onClick, onSubmit, setText } from "../dom.js";
import { showPanel } from "../world/panels.js";
import { facts } from "./facts.js";

const LIFE = "B3/S23";

/** @param {import("./board.js").Board} board @param {(text: string) => Promise<unknown>} open */
export function setUpRule(board, open) {
  const [{ link }, edges] = [board, new EdgesFields()];
  const [named, rule] = [byId("named-rule", HTMLSelectElement), byId("rule", HTMLInputElement)];
  /** @param {string} spelling @param {string} [topology] */
  const apply = (spelling, topology) => {
    const isSpeltOut = !topology || spelling.includes(":");
    link.send("rule", { rule: isSpeltOut ? spelling : `${spelling}:${topology}` });
  };
  onSubmit("rule-form", () => apply(rule.value, edges.spelling));
  named.addEventListener("change", () => {
    apply(named.value, link.setup.topology?.spelling);
    showNamed(named, link.setup); // until the board has taken it, which it may refuse to
  });
  // The arrows apply each rule that they pass, and a step in one would spoil the cells' states.
  named.addEventListener("keydown", ({ key }) => {
    if (key.startsWith("Arrow") && link.setup.stateNames.length > 2) link.send("pause");
  });
  onClick("rule-now", () => showPanel(link.watching ? "learn" : "rule"));
  setUpGallery(open);

  /** @type {string | undefined} */
  let shownArea;
  link.onSetup((setup) => {
    rule.value = setup.rule;
    showNamed(named, setup);
    explain(setup);
    edges.show(setup);
    const area = JSON.stringify([setup.area, setup.isHexagonal]);
    if (setup.area && shownArea && area !== shownArea) board.fit();
    shownArea = area;
  });
}

class EdgesFields {
  #kind = byId("edges", HTMLSelectElement);
  #numbers = ["width", "height", "shift"].map((id) => byId(id, HTMLInputElement));
  #atTheSides = byId("at-the-sides", HTMLInputElement);

  constructor() {
    byId("edges-fields").addEventListener("input", () => this.#showWhatApplies());
  }

  /** @param {import("./frame.js").Setup} setup */
  show({ edges, topology }) {
    const [width, height, shift] = this.#numbers;
    this.#kind.value = edges ?? "";
    if (topology) [width.value, height.value] = topology.size.map(String);
    const [[across, down], twists] = [topology?.shifts ?? [0, 0], topology?.twists ?? []];
    shift.value = String(across || down);
    this.#atTheSides.checked = down !== 0 || (edges === "klein-bottle" && twists[1]);
    this.#showWhatApplies();
  }

  #showWhatApplies() {
    const [kind, [width, height, shift]] = [this.#kind.value, this.#numbers];
    const [size, canBeEndless] = [
      byId("board-size", HTMLFieldSetElement),
      /plane|torus/.test(kind),
    ];
    size.hidden = size.disabled = !kind;
    byId("height-field").hidden = height.disabled = kind === "sphere";
    byId("shift-field").hidden = shift.disabled = !/torus|klein/.test(kind);
    byId("at-the-sides-field").hidden = !(
      kind === "klein-bottle" ||
      (kind === "torus" && shift.valueAsNumber)
    );
    byId("twist-hint").hidden = kind !== "klein-bottle";
    byId("endless-hint").hidden = !canBeEndless;
    width.min = height.min = canBeEndless ? "0" : "1";
  }

  get spelling() {
    const [kind, [width, height, shift]] = [
      this.#kind.value,
      this.#numbers.map((n) => n.valueAsNumber),
    ];
    if (!kind || kind === "sphere") return kind && `S${width}`;
    const shifted = /torus|klein/.test(kind) && shift ? `${shift > 0 ? "+" : ""}${shift}` : "";
    const join = (kind === "klein-bottle" ? "*" : "") + shifted;
    const sides = this.#atTheSides.checked ? [width, height + join] : [width + join, height];
    return facts.edgeLetters[kind] + sides.join();
  }
}

/** @param {HTMLSelectElement} named @param {import("./frame.js").Setup} setup */
function showNamed(named, { rule, ruleFiles }) {
  const group = byId("own-rule-files");
  group.replaceChildren();
  const listed = new Set([...named.options].map(({ value }) => value));
  const own = ruleFiles.filter((name) => !listed.has(name));
  group.append(...own.map((name) => new Option(name, name)));
  group.hidden = !own.length;
  named.value = rule;
  if (named.selectedIndex < 0) named.value = "";
}

/** The Learn panel teaches Conway's rule, so it must say when the board runs another.
 * @param {import("./frame.js").Setup} setup */
function explain({ rule, ruleNamed, ruleInBrief, ruleInWords, isRuleFile, colours, hasTrails }) {
  const hasManyStates = colours.length > 2 && !hasTrails;
  setText(byId("rule-now"), ruleInBrief);
  setText(byId("rule-in-words"), ruleInWords);
  setText(byId("other-rule"), `This board runs ${ruleNamed} instead. ${ruleInWords}`);
  byId("other-rule").hidden = rule === LIFE;
  byId("download-rule-file").hidden = !isRuleFile;
  byId("two-fates").hidden = hasManyStates;
  byId("many-fates").hidden = !hasManyStates;
  byId("ages", HTMLInputElement).disabled = hasManyStates;
}

/** @param {(text: string) => Promise<unknown>} open */
function setUpGallery(open) {
  onClick("to-gallery", () => byId("gallery-title").scrollIntoView());
  for (const button of byId("rule-gallery").querySelectorAll("button")) {
    onClick(button, async () => {
      const response = await request(`/api/life/rules/${button.dataset.slug}.rle`);
      await open(await response.text());
    });
  }
}
