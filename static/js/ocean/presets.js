/** The panel of presets, with the server's species files on top. */

import { byId, make } from "../dom.js";
import { showPanel } from "../world/panels.js";

/** @import { Link, SpeciesFile } from "./frame.js" */

/** @param {Link} link */
export function setUpPresets(link) {
  byId("presets-panel").addEventListener("click", ({ target }) => {
    const name =
      target instanceof Element && target.closest("[data-preset]")?.getAttribute("data-preset");
    if (!name) return;
    link.send("preset", { name });
    showPanel("species");
    byId("about", HTMLDetailsElement).open = true;
    byId("species-panel").scrollTop = 0;
  });
  let known = "[]";
  link.onSetup(({ files }) => {
    if (JSON.stringify(files) === known) return;
    known = JSON.stringify(files);
    byId("file-presets").hidden = !files.length;
    byId("file-presets").replaceChildren(...files.map(cardOf));
  });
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
