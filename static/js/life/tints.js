/** What tints each occupied pixel of a picture: how crowded it is, how young, and its state.
 * A tint is one number, made of those three with the shade lowest. */

import { pixelOf, token } from "../theme.js";
import { facts } from "./facts.js";

/** How many binary digits each part has.
 * @typedef {{shade?: number, youth?: number, state?: number}} Digits */

/** Each digit comes as a row of bits, with one for each occupied pixel in reading order.
 * @param {Digits} digits @param {Uint8Array} rows */
export function unpackedTints({ shade = 0, youth = 0, state = 0 }, rows) {
  const count = shade + youth + state;
  const bytesInRow = count && rows.length / count;
  const tints = new Uint16Array(8 * bytesInRow);
  for (let digit = 0; digit < count; digit++) {
    for (let byte = 0; byte < bytesInRow; byte++) {
      for (let left = rows[digit * bytesInRow + byte]; left; left &= left - 1) {
        tints[8 * byte + 31 - Math.clz32(left & -left)] |= 1 << digit;
      }
    }
  }
  return tints;
}

/** The colour of every tint, as #rrggbbaa. A cell's own state, less 1, counts as its last part.
 * @param {Digits} digits @param {string[]} colours by state */
export function coloursOfTints({ shade = 0, youth = 0 }, colours) {
  const [opacities, warmths] = [spread(facts.opacities, shade), spread(facts.warmth, youth)];
  return colours.slice(1).flatMap((colour, place) => {
    const ofState = place ? warmths.map(() => 0) : warmths; // only state 1 has ages
    return ofState.flatMap((warmth) =>
      (shade ? opacities : [1]).map((opacity) => tinted(colour, warmth, opacity)),
    );
  });
}

/** As many values as some digits can number, evenly from the first to the last.
 * @param {number[]} values @param {number} digits */
function spread(values, digits) {
  const step = (values.length - 1) / (2 ** digits - 1 || 1);
  return Array.from({ length: 2 ** digits }, (_, place) => values[Math.round(place * step)]);
}

/** @param {string} colour @param {number} warmth @param {number} opacity */
function tinted(colour, warmth, opacity) {
  if (!warmth && opacity === 1) return colour;
  const [own, young] = [colour, token("young")].map(channelsWithAlpha);
  const mixed = [0, 1, 2].map((at) => own[at] + warmth * (young[at] - own[at]));
  const spelt = [...mixed, own[3] * opacity].map((part) => Math.round(part).toString(16));
  return `#${spelt.map((part) => part.padStart(2, "0")).join("")}`;
}

/** @param {string} colour */
function channelsWithAlpha(colour) {
  return new Uint8Array(Uint32Array.of(pixelOf(colour)).buffer);
}
