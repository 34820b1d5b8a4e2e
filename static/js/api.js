/** Requests to the server. A failure throws the server's own words, which then show as a toast. */

import { goTo, make } from "./dom.js";
import { asSentence, complain } from "./toast.js";

/** Empty, unless a proxy serves the app under a path such as /tidelife. */
const PREFIX = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** A proxy refuses with a page of its own. @type {Record<number, string>} */
const PROXY_REFUSALS = {
  413: "That is more than this server's proxy lets in.",
  502: "The server cannot be reached.",
  504: "The server's proxy gave up waiting for the answer.",
};

/** A proxy's statuses for a server that is down or slow. */
const UNANSWERED = [502, 503, 504];

export class Refusal extends Error {
  name = "Refusal";

  /** @param {string} message */
  constructor(message) {
    super(asSentence(message));
  }
}

/** The request had no answer, so the server may know nothing of it. */
export class NoAnswer extends Refusal {}

/** The address of one of the app's paths, for a link. The requests below add the prefix
 * themselves, and an `address` from the server has it already. @param {string} path */
export function prefixed(path) {
  return PREFIX + path;
}

/** @param {string} address @param {RequestInit} [options] */
export async function request(address, options) {
  const response = await fetch(prefixed(address), options).catch(() => {
    throw new NoAnswer("The server cannot be reached.");
  });
  for (const warning of JSON.parse(response.headers.get("Tidelife-Warnings") ?? "[]")) {
    complain(warning);
  }
  if (response.ok) return response;
  const message = PROXY_REFUSALS[response.status] ?? `The server answered ${response.status}.`;
  const answer = await response.json().catch(() => ({ message }));
  throw new (UNANSWERED.includes(response.status) ? NoAnswer : Refusal)(answer.message);
}

/** @param {string} address @param {RequestInit} [options] @returns {Promise<any>} */
export async function get(address, options) {
  return (await request(address, options)).json();
}

/** @param {string} address @param {Blob | FormData | string} [body] @returns {Promise<any>} */
export async function post(address, body) {
  return (await request(address, { method: "POST", body })).json();
}

/** Go to a copy of a saved item, which is the visitor's own. @param {unknown} id */
export async function openCopyOf(id) {
  await goTo((await post(`/api/items/${id}/copy`)).address);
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
  save(await response.blob(), fileNameOf(response));
}

/** @param {Response} response */
export function fileNameOf({ headers }) {
  const header = headers.get("Content-Disposition") ?? "";
  const name = /filename\*=UTF-8''([^;]+)/.exec(header) ?? /filename="?([^";]+)/.exec(header);
  return decodeURIComponent(name?.[1] ?? "tidelife");
}

/** @param {HTMLCanvasElement} canvas @param {string} name */
export function saveCanvas(canvas, name) {
  const file = `${name.trim().replace(/\s+/g, "-")}.png`; // as the server names its files
  canvas.toBlob((picture) => picture && save(picture, file));
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An address as other machines should open it. @param {string} address with its prefix */
export function addressToShare(address) {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const network = isLocal && document.documentElement.dataset.networkUrl;
  return new URL(address, network || location.origin).href;
}
