/** Getting the server's sandbox ready. Only its very first start takes long. */

import { post } from "../api.js";
import { toast } from "../toast.js";

/** @import { Link } from "./frame.js" */

const GETTING_READY = "Getting ready to run code. The very first time can take a minute…";
const PATIENCE_MS = 700;

/** @type {Promise<unknown> | null} */
let preparing = null;
let isReady = false;

/** Begin early. A failure is left for the request that needs the sandbox to tell of.
 * @param {Link} link */
export function prepareSandbox(link) {
  if (link.watching) return;
  preparing ??= post(`/api/ocean/${link.id}/sandbox`).then(
    () => (isReady = true),
    () => (preparing = null),
  );
}

/** Wait until code can run, and say so if that takes a while. @param {Link} link */
export async function waitForSandbox(link) {
  if (isReady) return;
  prepareSandbox(link);
  /** @type {HTMLElement | undefined} */
  let note;
  const timer = setTimeout(() => (note = toast(GETTING_READY, { seconds: null })), PATIENCE_MS);
  await preparing;
  clearTimeout(timer);
  note?.remove();
}
