// The shopper's language, and prices and times in it.
import minorDigits from "./currencies.js";
import { recall, remember } from "./storage.js";

/** @type {Intl.DateTimeFormatOptions} */
const TIME = { hour: "numeric", minute: "2-digit" };

/** The query with which the page was opened. */
export const query = new URLSearchParams(location.search);

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";

// A link in a mail names the mail's language, which stands until the shopper picks one in this browser.
if (query.has("lang") && !recall("language")) remember("language", query.get("lang"));

export const chinese = (recall("language") ?? preferred).startsWith("zh");
export const language = chinese ? "zh" : "en";
export const locale = chinese ? "zh-CN" : preferred.startsWith("en") ? preferred : "en";

/** @type {Record<string, Wording | undefined>} */
const loaded = {};

/**
 * @param {Wording} wording
 * @param {Record<string, string | number>} values For each `{name}` in it.
 */
export function say(wording, values = {}) {
  return wording[chinese ? 1 : 0].replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(locale));
}

/**
 * Gives the function that says a table's texts. Its keys that begin with `error.` or `field.` also serve `explain`.
 * @template {string} Key
 * @param {Record<Key, Wording>} table
 * @returns {(key: Key, values?: Record<string, string | number>) => string}
 */
export function words(table) {
  Object.assign(loaded, table);
  return (key, values) => say(table[key], values);
}

/**
 * A plain sentence for whatever a call threw.
 * @param {{ code?: string, field?: string | null }} error
 */
export function explain(error) {
  if (!error.code) console.error(error);
  const ofField = error.code === "bad_field" ? loaded[`field.${error.field}`] : null;
  return say(/** @type {Wording} */ (ofField ?? loaded[`error.${error.code}`] ?? loaded["error.internal"]));
}

/**
 * @param {number} minor
 * @param {string} currency
 */
export function money(minor, currency) {
  const digits = minorDigits[currency] ?? 2;
  const shown = { minimumFractionDigits: minor % 10 ** digits === 0 ? 0 : digits, maximumFractionDigits: digits };
  return (minor / 10 ** digits).toLocaleString(locale, { style: "currency", currency, ...shown });
}

/** @param {string} instant */
export const timeOfDay = (instant) => new Date(instant).toLocaleTimeString(locale, TIME);

/**
 * @param {string} instant
 * @param {Intl.DateTimeFormatOptions} [options]
 */
export const dateAndTime = (instant, options) => new Date(instant).toLocaleString(locale, { month: "short", day: "numeric", ...TIME, ...options });
