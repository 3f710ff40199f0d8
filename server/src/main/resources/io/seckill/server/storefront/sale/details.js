// The parts of the sale page that show something or take a choice.
import { timing } from "../core/clock.js";
import { button, find, h, icon } from "../core/dom.js";
import { pageAddress, shop } from "../core/shell.js";
import { dateAndTime, locale, say, timeOfDay } from "../core/text.js";
import { isDraw, isToCome, phaseOf, saleState } from "../order/states.js";
import { picture, prices } from "./offer.js";
import { t } from "./words.js";

const SWIPE_PIXELS = 40;

/**
 * Only the picture that is being looked at is loaded.
 * @param {Sale} sale
 */
export function gallery(sale) {
  const frame = picture(sale, "eager");
  const { length } = sale.pictureUrls;
  if (length < 2) return frame;
  const count = h("span.count", { role: "status" }, `1 / ${length}`);
  let shown = 0;
  let touchedAt = 0;
  /** @param {number} step */
  function turn(step) {
    shown = (shown + step + length) % length;
    find("img", frame).setAttribute("src", sale.pictureUrls[shown]);
    count.textContent = `${shown + 1} / ${length}`;
  }
  frame.append(
    button("button.turn", icon("back"), () => turn(-1), { "aria-label": t("previous") }),
    button("button.turn.next", icon("back"), () => turn(1), { "aria-label": t("next") }),
    count);
  frame.onpointerdown = ({ clientX }) => void (touchedAt = clientX);
  frame.onpointerup = ({ clientX }) => void (Math.abs(clientX - touchedAt) > SWIPE_PIXELS && turn(Math.sign(touchedAt - clientX)));
  return frame;
}

/**
 * @param {Sale} sale
 * @param {Phase} phase
 */
export function band(sale, phase) {
  const clock = isToCome(phase) ? timing(t("startsIn"), sale.startsAt)
    : phase === "open" || phase === "sold_out" ? timing(t(isDraw(sale) ? "entriesCloseIn" : "endsIn"), sale.endsAt)
    : timing(say(saleState(sale).title));
  return h("div.band", { "data-phase": phase }, prices(sale), clock);
}

/**
 * One row of choices, or one of colours and one of sizes where the article has several of each.
 * @param {Sale[]} sales
 * @param {Sale} chosen
 * @param {(sale: Sale) => void} choose
 */
export function variantPickers(sales, chosen, choose) {
  const distinct = (/** @type {(sale: Sale) => string} */ read) => [...new Set(sales.map(read))];
  const [colours, sizes] = [distinct((sale) => sale.colour), distinct((sale) => sale.size)];
  const isGone = (/** @type {Sale} */ sale) => ["sold_out", "ended"].includes(phaseOf(sale));

  /**
   * @param {"size" | "colour"} name
   * @param {[label: string | null, sale: Sale, gone: boolean][]} options
   */
  const row = (name, options) => h("fieldset.choices", null, h("legend", null, t(name)), options.map(([label, sale, gone]) =>
    h(gone ? "label.gone" : "label", null,
      h("input", { type: "radio", name, "data-key": name + label, checked: sale.id === chosen.id, onchange: () => choose(sale) }),
      h("span", null, label, gone && h("span.unseen", null, `, ${say(saleState(sale).title)}`)))));

  if (colours.length < 2 || sizes.length < 2 || distinct((sale) => `${sale.size}\n${sale.colour}`).length < sales.length) {
    return row(colours.length > 1 && sizes.length < 2 ? "colour" : "size", sales.map((sale) => [sale.option, sale, isGone(sale)]));
  }
  const inColour = (/** @type {string} */ colour) => sales.filter((sale) => sale.colour === colour);
  return [
    row("colour", colours.map((colour) => {
      const all = inColour(colour);
      return [colour, all.find((sale) => sale.size === chosen.size) ?? all[0], all.every(isGone)];
    })),
    row("size", inColour(chosen.colour).map((sale) => [sale.size, sale, isGone(sale)])),
  ];
}

/**
 * @param {number} most
 * @param {number} chosen
 * @param {(quantity: number) => void} choose
 */
export function quantityPicker(most, chosen, choose) {
  const options = Array.from({ length: most }, (_, less) => h("option", { selected: less + 1 === chosen }, `${less + 1}`));
  return h("label.field.quantity", null,
    t("quantity"),
    h("select", { name: "quantity", "data-key": "quantity", onchange: ({ target }) => choose(Number(target.value)) }, options));
}

/**
 * On the shopper's own wall clock, and on the sale's where that differs.
 * @param {Sale} sale
 */
function opening({ startsAt, endsAt, zone }) {
  const here = dateAndTime(startsAt);
  const sameDay = new Date(startsAt).toDateString() === new Date(endsAt).toDateString();
  const hours = `${here} – ${sameDay ? timeOfDay(endsAt) : dateAndTime(endsAt)}`;
  try {
    if (dateAndTime(startsAt, { timeZone: zone }) === here) return hours;
    return hours + t("inZone", { time: dateAndTime(startsAt, { timeZone: zone, timeZoneName: "short" }) });
  } catch {
    // An older browser does not know a newer zone.
    return hours;
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = Object.entries({ day: 86_400, hour: 3600, minute: 60 }).find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return (seconds / size).toLocaleString(locale, { style: "unit", unit, unitDisplay: "long" });
}

/**
 * @param {Sale} sale
 * @param {() => unknown} showDelivery
 */
export function terms(sale, showDelivery) {
  return h("ul.terms", null, [
    opening(sale),
    t("perShopper", { count: sale.maxQuantity }),
    sale.householdLimit && t("perHousehold", { count: sale.householdLimit }),
    sale.paymentWindowSeconds && t("payWithin", { time: duration(sale.paymentWindowSeconds) }),
    sale.waitlistEndsAt && t("waitlistUntil", { time: dateAndTime(sale.waitlistEndsAt) }),
    sale.requiresAddress && button("button", t("delivery"), showDelivery),
    shop.pages?.includes("terms") && h("a", { href: pageAddress("terms") }, t("accept")),
  ].map((term) => term && h("li", null, icon("check"), term)));
}

/** @param {Sale} sale */
export function story(sale) {
  const drawn = h("div.picker");
  if (sale.seedHash) import("../info/rules.js").then(({ rules }) => drawn.append(rules(sale)), console.warn);
  return [sale.description && h("section.panel.stack", null, h("h2", null, t("about")), h("p.description", null, sale.description)), drawn];
}
