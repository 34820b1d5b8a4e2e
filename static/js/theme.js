/** The colours of tokens.css, for canvases. */

const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} */
const known = new Map();
dark.addEventListener("change", () => known.clear());

/** @param {string} name such as "accent" */
export function token(name) {
  const value =
    known.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  known.set(name, value);
  return value;
}

/** @param {() => void} listener */
export function onThemeChange(listener) {
  dark.addEventListener("change", listener);
}

/** A colour #rrggbb or #rrggbbaa as one pixel of an ImageData. @param {string} colour */
export function pixelOf(colour) {
  const rgba = Number.parseInt(colour.slice(1).padEnd(8, "f"), 16);
  return new Uint32Array(Uint8Array.of(rgba >> 24, rgba >> 16, rgba >> 8, rgba).buffer)[0];
}

/** @param {string} colour #rrggbb */
export function channelsOf(colour) {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}
