// Earns a purchase path, by whichever captcha the sale has.
import { jittered, sleep } from "../core/http.js";
import { call } from "../core/session.js";
import { recall } from "../core/storage.js";
import { scopeOf } from "./offer.js";

const EARLY_TRIES = 5;
const EARLY_PAUSE_MILLIS = 200;

/**
 * The page's clock can be a moment ahead of the server's, and a click on the dot must not be lost to that.
 * @param {() => Promise<any>} attempt
 */
export async function onceOpen(attempt) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (error.code !== "not_open" || tried === EARLY_TRIES) throw error;
      await sleep(jittered(EARLY_PAUSE_MILLIS));
    }
  }
}

/** @param {Sale} sale */
export const codeKey = (sale) => `code.${scopeOf(sale)}`;

/** @param {string | null} code */
export const withCode = (code) => (code ? `?accessCode=${encodeURIComponent(code)}` : "");

/**
 * Null if the shopper gave up.
 * @param {Sale} sale
 * @returns {Promise<string | null>}
 */
export async function earnPath(sale) {
  const address = (/** @type {string} */ step) => `/api/sales/${sale.id}/${step}${withCode(recall(codeKey(sale)))}`;
  const newCaptcha = () => onceOpen(() => call("GET", address("captcha")));
  const redeem = async (/** @type {object} */ body) =>
    (await onceOpen(() => call("POST", address("path"), { body, repeatable: sale.captcha === "none" }))).path;
  if (sale.captcha === "none") return redeem({});
  return (await import("../check/captcha.js")).solve(sale.captcha, newCaptcha, redeem);
}

/**
 * Called while the shopper waits, so that nothing is downloaded at the start.
 * @param {Sale} sale
 */
export async function prepareCaptcha(sale) {
  if (sale.captcha !== "none" && sale.state !== "ended") await (await import("../check/captcha.js")).prepare(sale.captcha);
}
