/** Sprites that can be laid on the pixels at any place, size and angle.
 *
 * A canvas with no graphics card takes ten times as long to turn a picture. A texture has twice the
 * detail of the screen, and is blurred by half a pixel, so that its nearest texel is smooth enough.
 */

import { dimmed, OPAQUE } from "./pixels.js";

/**
 * @typedef {object} Texture
 * @property {number} size of its square
 * @property {Int32Array} texels each one's colour times its opacity, and the opacity
 * @property {number} top its first row that is not empty
 * @property {number} bottom its last
 */
/** Its middle is at (x, y). It is turned by `tilt`, and then its width is multiplied by `side`.
 * @typedef {{x: number, y: number, size: number, side: number, tilt: number, opacity: number}} Lie
 */

export const DETAIL = 2;

/** @param {CanvasRenderingContext2D} sprite a square one @returns {Texture} */
export function textureOf(sprite) {
  const size = sprite.canvas.width;
  const sharp = new Int32Array(sprite.getImageData(0, 0, size, size).data.buffer).map(weighted);
  const texels = new Int32Array(size * size);
  for (let at = size + 1; at < texels.length; at++) {
    const above = mean(sharp[at - size], sharp[at - size - 1]);
    if (at % size) texels[at] = mean(above, mean(sharp[at], sharp[at - 1]));
  }
  const rowOf = (/** @type {number} */ at) => Math.floor(at / size);
  const [top, bottom] = [texels.findIndex(Boolean), texels.findLastIndex(Boolean)].map(rowOf);
  return { size, texels, top, bottom };
}

/** Multiply a pixel's colour by its opacity. @param {number} pixel */
function weighted(pixel) {
  const opacity = pixel >>> 24;
  return (opacity << 24) | dimmed(pixel, opacity + 1);
}

/** Of each byte of two pixels. @param {number} one @param {number} other */
function mean(one, other) {
  return ((one & other) + (((one ^ other) >>> 1) & 0x7f7f7f7f)) | 0;
}

/** @param {import("./pixels.js").Pixels} pixels @param {Texture} texture @param {Lie} lie */
export function lay({ words, image }, texture, { x, y, size, side, tilt, opacity }) {
  if (size < 1 || opacity <= 0 || x < -size || x > image.width + size) return;
  const [scale, middle] = [texture.size / size, texture.size / 2];
  const [cos, sin] = [scale * Math.cos(tilt), scale * Math.sin(tilt)];
  const [du, dv, share] = [cos / side, -sin / side, Math.round(256 * opacity)];
  const reach = size * Math.SQRT1_2;
  const lastRow = Math.min(y + reach, image.height - 1);
  for (let row = Math.max(Math.ceil(y - reach), 0); row <= lastRow; row++) {
    // The texel under the row's pixel number n is at (u + n * du, v + n * dv).
    const u = middle + (0.5 - x) * du + (row + 0.5 - y) * sin;
    const v = middle + (0.5 - x) * dv + (row + 0.5 - y) * cos;
    const first = Math.max(
      entry(u, du, 1, texture.size),
      entry(v, dv, texture.top, texture.bottom),
    );
    const last = Math.min(exit(u, du, 1, texture.size), exit(v, dv, texture.top, texture.bottom));
    const from = Math.max(Math.ceil(first), 0);
    const count = Math.min(Math.ceil(last), image.width) - from;
    if (count <= 0) continue;
    const at = row * image.width + from;
    layRow(words, at, at + count, texture, u + from * du, v + from * dv, du, dv, share);
  }
}

/** Where `start + n * step` comes between two limits.
 * @type {(start: number, step: number, least: number, most: number) => number} */
const entry = (start, step, least, most) => {
  if (step === 0) return start >= least && start < most ? -Infinity : Infinity;
  return ((step > 0 ? least : most) - start) / step;
};

/** Where it leaves them again. @type {typeof entry} */
const exit = (start, step, least, most) => -entry(start, -step, least, most);

/** Places in the texture are kept as whole numbers of 1/65536, which is faster.
 * @param {Int32Array} words @param {number} first @param {number} end @param {Texture} texture
 * @param {number} u @param {number} v @param {number} du @param {number} dv
 * @param {number} share its opacity, out of 256 */
function layRow(words, first, end, { size, texels }, u, v, du, dv, share) {
  const stepAcross = (du * 65536) | 0;
  const stepDown = (dv * 65536) | 0;
  let across = (u * 65536) | 0;
  let down = (v * 65536) | 0;
  for (let at = first | 0; at < end; at++, across += stepAcross, down += stepDown) {
    const texel = texels[(down >> 16) * size + (across >> 16)] | 0;
    if (texel === 0) continue;
    if (share === 256 && texel >> 24 === -1) {
      words[at] = texel;
      continue;
    }
    const colour = dimmed(texel, share);
    const through = 255 - (((texel >>> 24) * share + 255) >> 8);
    words[at] = OPAQUE | (colour + dimmed(words[at], through));
  }
}
