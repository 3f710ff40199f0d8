// What the browser remembers between pages. It never holds a token: those are in HttpOnly cookies.

const PREFIX = "seckill.";

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Null forgets.
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden. The server still has every order.
  }
}

/** @param {string} prefix */
export function forgetAll(prefix) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(PREFIX + prefix)) localStorage.removeItem(key);
  }
}

export const randomText = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
