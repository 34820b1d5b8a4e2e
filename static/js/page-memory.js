/** What Back and a reload find again, kept in the page's entry in the browser's history. */

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

/** @param {string} key @returns {any} null, if nothing was remembered */
export function recalled(key) {
  return history.state?.[key] ?? null;
}
