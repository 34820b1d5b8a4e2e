/** The panel of presets, with the server's species files on top. */

import { byId, make } from "../dom.js";
import { showPanel } from "../world/panels.js";
import { facts } from "./facts.js";
import { prepareSandbox, waitForSandbox } from "./sandbox.js";

/** @import { Link, SpeciesFile } from "./frame.js" */

/** @param {Link} link */
export function setUpPresets(link) {
  const [panel, examples] = [byId("presets-panel"), byId("examples")];
  const hurry = hurrying(link);
  panel.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-preset]");
    if (!button) return;
    const name = button.getAttribute("data-preset");
    hurry();
    link.inTurn(async (turn) => {
      if (examples.contains(button)) await waitForSandbox(link);
      turn.send("preset", { name });
    });
    showPanel("species");
    byId("about", HTMLDetailsElement).open = true;
    byId("species-panel").scrollTop = 0;
  });
  panel.addEventListener("open", () => prepareSandbox(link));
  let known = "[]";
  link.onSetup(({ files }) => {
    if (JSON.stringify(files) === known) return;
    known = JSON.stringify(files);
    byId("file-presets").hidden = !files.length;
    byId("file-presets").replaceChildren(...files.map(cardOf));
    for (const card of examples.querySelectorAll("article")) {
      card.hidden = files.some(({ title }) => title === card.dataset.title);
    }
    examples.hidden = !examples.querySelector("article:not([hidden])");
  });
}

/** Give a function that speeds up a new ocean, unless its speed has been chosen.
 * What a preset is about takes hundreds of steps to show.
 * @param {Link} link */
function hurrying(link) {
  let isChosen = false;
  byId("speed").addEventListener("input", () => {
    isChosen = true;
  });
  return () => {
    if (isChosen || link.frame?.speed !== facts.speeds.firstSight) return;
    link.send("speed", { speed: facts.speeds.usual });
  };
}

/** @param {SpeciesFile} file */
function cardOf({ name, title, notes, opens, problem }) {
  const open = make(
    "button",
    { type: "button", ariaLabel: `Open ${title}`, disabled: !opens },
    "Open",
  );
  open.dataset.preset = name;
  const [summary] = notes.split("\n\n");
  const kept = problem && opens ? " Open gives the last version that loaded." : "";
  return make(
    "article",
    { className: "preset" },
    make("div", { className: "heading" }, make("h3", {}, title), open),
    make("p", {}, summary),
    make(
      "p",
      { className: problem ? "caution" : "hint" },
      problem ? problem + kept : `From ${name}`,
    ),
  );
}
