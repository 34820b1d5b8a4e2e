/** The random fill, of the selection or else of all that is in sight. */

import { byId, onClick, onSubmit, setText } from "../dom.js";

const SEEDS = 1_000_000;

/** @param {import("./board.js").Board} board @param {import("./editor.js").Editor} editor */
export function setUpFill({ link, stage }, { selection, mirror, palette }) {
  const [density, chosen] = ["density", "seed"].map((id) => byId(id, HTMLInputElement));
  const fill = () => {
    const seed = chosen.value ? chosen.valueAsNumber : Math.floor(Math.random() * SEEDS);
    const [selected, inSight] = [selection.areaInTurn(), stage.camera.visible()];
    const soup = { seed, density: density.valueAsNumber / 100, state: palette.state };
    const fields = { ...soup, mirror: mirror.setting };
    link.inTurn(async ({ send }) => send("fill", { area: selected() ?? inSight, ...fields }));
    setText(byId("last-seed"), `That was seed ${seed}.`);
  };
  onSubmit("fill-form", fill);
  onClick("selection-fill", fill);
  density.addEventListener("input", () => stage.redraw());
  stage.layers.push(() => {
    setText(byId("density-text"), `${density.value}%`);
    setText(byId("fill"), selection.rect ? "Fill the selection" : "Fill the visible area");
  });
}
