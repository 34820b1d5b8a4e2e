/** Notes from one page to the next in a browser tab. A browser that blocks cookies keeps none. */

/** @param {string} name @param {unknown} value @returns {boolean} whether it was kept */
export function remember(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false; // the pages work without
  }
}

/** Let a field's value outlast a reload. @param {HTMLInputElement | HTMLSelectElement} field */
export function rememberValueOf(field) {
  field.value = recalled(field.id) ?? field.value;
  field.addEventListener("input", () => field.checkValidity() && remember(field.id, field.value));
}

/** @param {string} name @returns {any} null if there is no such note */
export function recalled(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
