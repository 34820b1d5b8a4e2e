/** Requests to the server. A failure throws the server's own words, which then show as a toast. */

import { make } from "./dom.js";
import { complain } from "./toast.js";

export class Refusal extends Error {
  name = "Refusal";
}

/** @param {string} address @param {RequestInit} [options] */
export async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Refusal("The server cannot be reached.");
  });
  for (const warning of JSON.parse(response.headers.get("Tidelife-Warnings") ?? "[]")) {
    complain(warning);
  }
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ message: response.statusText }));
  throw new Refusal(answer.message);
}

/** @param {string} address @param {RequestInit} [options] @returns {Promise<any>} */
export async function get(address, options) {
  return (await request(address, options)).json();
}

/** @param {string} address @param {Blob | string} [body] @returns {Promise<any>} */
export async function post(address, body) {
  return (await request(address, { method: "POST", body })).json();
}

/** @param {Record<string, string | number | bigint>} values */
export function query(values) {
  const pairs = Object.entries(values).map(([name, value]) => [name, String(value)]);
  return `?${new URLSearchParams(pairs)}`;
}

/** Fetch first, so that a refusal shows here and does not replace the page.
 * @param {string} address @param {RequestInit} [options] */
export async function download(address, options) {
  const response = await request(address, options);
  const header = response.headers.get("Content-Disposition") ?? "";
  const name = /filename\*=UTF-8''([^;]+)/.exec(header) ?? /filename="?([^";]+)/.exec(header);
  save(await response.blob(), decodeURIComponent(name?.[1] ?? "tidelife"));
}

/** @param {HTMLCanvasElement} canvas @param {string} name */
export function saveCanvas(canvas, name) {
  canvas.toBlob((picture) => picture && save(picture, `${name}.png`));
}

/** @param {Blob} content @param {string} name */
function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The address of a path as other machines should open it. @param {string} path */
export function addressToShare(path) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const network = isLocal && document.documentElement.dataset.networkUrl;
  return new URL(path, network || location.origin).href;
}
