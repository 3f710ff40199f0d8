// The server's clock. The device's own may be minutes off, so only its steady timer is used, to count from a reading.
import { h, setText } from "./dom.js";
import { read, rest } from "./http.js";
import { words } from "./text.js";

const READINGS = 3;
const GOOD_TRIP_MILLIS = 300;
const RESET_MILLIS = 5 * 60_000;
const TICK_MILLIS = 100;

const t = words({
  days: ["{count}d", "{count}天"],
});

let offsetMillis = 0;

/** @type {{ now(): number }} */
let timer = performance;

export const now = () => timer.now() + offsetMillis;

/** For a page in a crowd too large to keep asking. It counts on the device's own clock, which runs on while a phone sleeps. */
export function stopReadingClock() {
  offsetMillis = now() - Date.now();
  timer = Date;
}

/** @param {string} instant */
export const passed = (instant) => now() >= Date.parse(instant);

async function readClock() {
  let shortestTrip = Infinity;
  for (let taken = 0; taken < READINGS && shortestTrip > GOOD_TRIP_MILLIS; taken++) {
    const sent = performance.now();
    const time = await read("/api/time");
    const trip = performance.now() - sent;
    if (trip < shortestTrip) {
      shortestTrip = trip;
      offsetMillis = Date.parse(time.now) - (sent + trip / 2);
    }
  }
}

/** The steady timer stops while a phone sleeps, so the clock is read again whenever the page comes back. */
async function keepSet() {
  for (;;) {
    await rest(RESET_MILLIS);
    if (timer === Date) return;
    await readClock().catch(console.warn);
  }
}

export async function setClock() {
  await readClock();
  keepSet();
  everyTick(() => document.querySelectorAll(".countdown").forEach(showTimeLeft));
}

/** @param {() => unknown} action */
export const everyTick = (action) => setInterval(action, TICK_MILLIS);

/** @param {Element} element */
function showTimeLeft(element) {
  const seconds = Math.max(0, Math.ceil((Date.parse(`${element.getAttribute("data-until")}`) - now()) / 1000));
  const [days, ...digits] = element.children;
  setText(days, seconds < 86_400 ? "" : t("days", { count: Math.floor(seconds / 86_400) }));
  [(seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].forEach((value, place) =>
    setText(digits[place], `${Math.floor(value)}`.padStart(2, "0")));
}

/**
 * A label, and a countdown that keeps itself current for as long as it is on the page.
 * @param {string} label
 * @param {string | null} [until]
 */
export function timing(label, until) {
  const countdown = until && h("span.countdown", { role: "timer", "data-until": until }, h("b"), h("b"), ":", h("b"), ":", h("b"));
  if (countdown) showTimeLeft(countdown);
  return h("div.timing", null, h("span", null, label), countdown);
}
