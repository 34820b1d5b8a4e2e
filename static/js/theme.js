/** The colours of tokens.css, for canvases. */

const dark = matchMedia("(prefers-color-scheme: dark)");
/** @type {Map<string, string>} */
const known = new Map();
dark.addEventListener("change", () => known.clear());
let isLightForced = false;

/** @param {string} name such as "accent" */
export function token(name) {
  if (isLightForced) return lightToken(name);
  const value =
    known.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  known.set(name, value);
  return value;
}

/** Do some work with `token` giving the light theme's colours, whichever theme is shown.
 * @template Result @param {() => Result} work */
export function inLightTheme(work) {
  isLightForced = true;
  try {
    return work();
  } finally {
    isLightForced = false;
  }
}

/** The light colours are in the `:root` rules outside any media query. @param {string} name */
function lightToken(name) {
  const own = [...document.styleSheets].filter(({ href }) => href?.startsWith(location.origin));
  const values = own
    .flatMap(({ cssRules }) => [...cssRules])
    .map((rule) => (rule instanceof CSSStyleRule && rule.selectorText === ":root" ? rule : null))
    .map((rule) => rule?.style.getPropertyValue(`--${name}`).trim());
  return values.findLast(Boolean) ?? "";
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
