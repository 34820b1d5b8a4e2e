/** A chart's download button, which offers SVG and PNG. The server draws the file. */

import { download, prefixed } from "./api.js";
import { make, onClick, shape } from "./dom.js";
import { JobNote } from "./job.js";
import { inLightTheme } from "./theme.js";

/**
 * A chart as data. domain/charts/figure.py declares it, and says what each field means.
 * @typedef {{title: string, caption?: string, panels: (Plot | TileMap)[], columns?: number}} Figure
 * @typedef {{kind: "plot", title?: string, x: Axis, y: Axis, right?: Axis, series: Series[],
 *   marks?: {x: number, label: string, kind: string}[], gaps?: number[][],
 *   underlay?: {x: Axis, y: Axis, series: Series[]}}} Plot
 * @typedef {{kind: "tiles", title?: string, x: Axis, y?: Axis, blank?: string,
 *   tiles: {value?: number, shares?: number[], text?: string}[],
 *   swatches?: {label: string, colour: string, hatched: boolean}[]}} TileMap
 * @typedef {{title: string, limits?: number[], labels?: string[], from_zero?: boolean,
 *   log?: boolean, years?: boolean}} Axis
 * @typedef {{label?: string, colour: string, x: number[], y: (number | null)[], right?: boolean,
 *   style?: "line" | "dashed" | "faint" | "beads" | "dots" | "crosses" | "bars" | "band",
 *   low?: (number | null)[], bar_colours?: string[]}} Series
 */

const FORMATS = { svg: "Sharp at any size, and can be edited", png: "Opens anywhere" };

/** Fill an empty element with the button. It shows the element's `data-words`, or else an icon.
 * @param {HTMLElement} box @param {string} name such as "Phase plot"
 * @param {() => Figure} figureOf is called in the light theme, as the paper is white */
export function setUpDownload(box, name, figureOf) {
  const button = buttonOf(name, box.dataset.words);
  const menu = make("div", { className: "formats", role: "group", ariaLabel: "Formats" });
  const setOpen = (/** @type {boolean} */ isOpen) => {
    [menu.hidden, button.ariaExpanded] = [!isOpen, String(isOpen)];
    if (isOpen) menu.scrollIntoView({ block: "nearest" });
  };
  for (const [format, title] of Object.entries(FORMATS)) {
    const ariaLabel = `${name} as ${format.toUpperCase()}`;
    const choice = make("button", { type: "button", className: "quiet", ariaLabel, title });
    choice.append(`As ${format.toUpperCase()}`);
    menu.append(choice);
    choice.addEventListener("click", ({ detail }) => {
      if (!detail) button.focus(); // it was chosen by keyboard
      setOpen(false);
    });
    onClick(choice, () => downloadFigure(inLightTheme(figureOf), format));
  }
  setOpen(false);
  onClick(button, async () => setOpen(Boolean(menu.hidden)));
  closeOnLeaving(box, () => setOpen(false));
  box.classList.add("download-menu");
  box.replaceChildren(button, menu);
}

/** @param {string} name @param {string | undefined} words */
function buttonOf(name, words) {
  const href = prefixed("/static/icons.svg#icon-download");
  const icon = shape("svg", { class: "icon", "aria-hidden": "true" }, shape("use", { href }));
  if (words) return make("button", { type: "button" }, words);
  const title = `Download ${name[0].toLowerCase()}${name.slice(1)}`;
  return make(
    "button",
    { type: "button", className: "quiet square", title, ariaLabel: title },
    icon,
  );
}

/** Escape closes it, as does a press or the focus elsewhere.
 * @param {HTMLElement} box @param {() => void} close */
function closeOnLeaving(box, close) {
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, (event) => event.composedPath().includes(box) || close());
  }
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (box.matches(":focus-within")) box.querySelector("button")?.focus();
    close();
  });
}

/** @param {Figure} figure @param {string} format */
async function downloadFigure(figure, format) {
  const [note, body] = [new JobNote("Drawing the chart"), JSON.stringify(figure)];
  /** @param {string} address @param {RequestInit} options */
  const post = (address, options) => download(address, { ...options, method: "POST", body });
  await note.job.run(post, `/api/charts/figure.${format}`).finally(() => note.remove());
}
