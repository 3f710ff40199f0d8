// The server's clock. The device's own may be minutes off, so only its steady timer is used, to count from a reading.
import { h, setText } from "./dom.js";
import { rest, send } from "./http.js";
import { t } from "./text.js";

const READINGS = 3;
const GOOD_TRIP_MILLIS = 300;
const RESET_MILLIS = 5 * 60_000;
const TICK_MILLIS = 100;

let offsetMillis = 0;

export const now = () => performance.now() + offsetMillis;

export const passed = (instant) => now() >= Date.parse(instant);

async function read() {
  let shortestTrip = Infinity;
  for (let taken = 0; taken < READINGS && shortestTrip > GOOD_TRIP_MILLIS; taken++) {
    const sent = performance.now();
    const time = await send("GET", "/api/time", { patient: true });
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
    await read().catch(console.error);
  }
}

export async function setClock() {
  await read();
  keepSet();
  everyTick(() => document.querySelectorAll(".countdown").forEach(showTimeLeft));
}

export function everyTick(action) {
  setInterval(action, TICK_MILLIS);
}

function showTimeLeft(element) {
  const seconds = Math.max(0, Math.ceil((Date.parse(element.dataset.until) - now()) / 1000));
  const [days, ...digits] = element.querySelectorAll("b");
  setText(days, seconds < 86_400 ? "" : t("days", { count: Math.floor(seconds / 86_400) }));
  [(seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].forEach((value, place) =>
    setText(digits[place], String(Math.floor(value)).padStart(2, "0")));
}

/** Keeps itself current for as long as it is on the page. */
export function countdown(until) {
  const element = h("span.countdown", { role: "timer", "data-until": until }, h("b"), h("b"), ":", h("b"), ":", h("b"));
  showTimeLeft(element);
  return element;
}
