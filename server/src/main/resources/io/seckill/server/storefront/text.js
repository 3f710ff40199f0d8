// The shopper's language, and prices and times in it.
import en from "./en.js";
import { minorDigits } from "./iso.js";
import { recall, remember } from "./storage.js";
import zh from "./zh.js";

const DATE_AND_TIME = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag)) ?? "en";

export const chinese = (recall("language") ?? preferred).startsWith("zh");
export const locale = chinese ? "zh-CN" : preferred.startsWith("en") ? preferred : "en";

const messages = chinese ? zh : en;

export function switchLanguage() {
  remember("language", chinese ? "en" : "zh");
  location.reload();
}

export function t(key, values = {}) {
  return messages[key].replace(/\{(\w+)\}/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? value.toLocaleString(locale) : value;
  });
}

/** A plain sentence for whatever a call threw. */
export function explain(error) {
  if (error.code === undefined) console.error(error);
  const ofField = error.code === "bad_field" ? messages[`field.${error.field}`] : null;
  return ofField ?? messages[`error.${error.code}`] ?? messages["error.internal"];
}

export function money(minor, currency) {
  const digits = minorDigits[currency] ?? 2;
  const shown = { minimumFractionDigits: minor % 10 ** digits === 0 ? 0 : digits, maximumFractionDigits: digits };
  return (minor / 10 ** digits).toLocaleString(locale, { style: "currency", currency, ...shown });
}

export function timeOfDay(instant) {
  return new Date(instant).toLocaleTimeString(locale, { timeStyle: "short" });
}

export function dateAndTime(instant, options) {
  return new Date(instant).toLocaleString(locale, { ...DATE_AND_TIME, ...options });
}

export function period(from, to) {
  const sameDay = new Date(from).toDateString() === new Date(to).toDateString();
  return `${dateAndTime(from)} – ${sameDay ? timeOfDay(to) : dateAndTime(to)}`;
}

export function day(instant, nowMillis) {
  const midnight = (time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(instant) - midnight(nowMillis)) / 86_400_000);
  if (days === 0 || days === 1) return t(days === 0 ? "today" : "tomorrow");
  return new Date(instant).toLocaleDateString(locale, { weekday: "short", month: "short", day: "numeric" });
}

export function duration(seconds) {
  const [unit, size] = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]]
    .find(([, each]) => seconds % each === 0);
  return (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}
