// The sales, by time slot.
import { everyTick, now, passed, timing } from "../core/clock.js";
import { button, fill, h, redraw } from "../core/dom.js";
import { read, rest } from "../core/http.js";
import { emptyState, main, setTitle } from "../core/shell.js";
import { locale, say, timeOfDay } from "../core/text.js";
import { phaseOf, saleState, STATES } from "../order/states.js";
import { picture, prices, saleAddress, scopeOf, stockBar } from "./offer.js";
import { t } from "./words.js";

const POLL_MILLIS = 5000;
const MOST_PAGES_UNASKED = 10;
const MOST_ENDED = 12;

/** @typedef {Sale & { phase: Phase, invitation: string }} Article */
/** @typedef {{ title: string, note: string, label?: string, until?: string | false, sales: Article[] }} Slot */

const slotLinks = h("nav", { "aria-label": t("slots") });
const slotList = h("div");
const later = button("button.button.plain.later", t("laterSales"), showLater);

let pagesAsked = 1;
let states = "";

/** @type {{ sales: Sale[], pages: number, more: boolean }} */
let listing;

/** The list begins with sales that are over, so it is followed at least until one that is still to come. */
async function load() {
  const sales = [];
  let next = "";
  let pages = 0;
  do {
    const page = await read(`/api/sales${next && `?cursor=${encodeURIComponent(next)}`}`);
    sales.push(...page.items);
    next = page.next;
    pages++;
  } while (next && (pages < pagesAsked || (pages < MOST_PAGES_UNASKED && sales[sales.length - 1].state !== "scheduled")));
  listing = { sales, pages, more: Boolean(next) };
}

async function showLater() {
  pagesAsked = listing.pages + 1;
  await load();
  draw();
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} keyOf
 * @returns {Map<string, Item[]>}
 */
function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return byKey;
}

/**
 * An article's sizes are one card, with their stock added up, which leads to a size that can still be had.
 * @returns {Article[]}
 */
function articles() {
  return [...groups(listing.sales, scopeOf).values()].map((sizes) => {
    const sum = (/** @type {"stock" | "remaining"} */ field) => sizes.reduce((total, size) => total + size[field], 0);
    const face = sizes.find((size) => phaseOf(size) === "open") ?? sizes.find((size) => phaseOf(size) !== "ended") ?? sizes[0];
    return { ...face, stock: sum("stock"), remaining: sum("remaining"), phase: phaseOf(face), invitation: say(saleState(face).title) };
  });
}

/** @param {string} instant */
function day(instant) {
  const midnight = (/** @type {string | number} */ time) => new Date(time).setHours(0, 0, 0, 0);
  const days = Math.round((midnight(instant) - midnight(now())) / 86_400_000);
  if (days === 0 || days === 1) return t(days === 0 ? "today" : "tomorrow");
  return new Date(instant).toLocaleDateString(locale, { weekday: "short", month: "short", day: "numeric" });
}

/** @returns {Slot[]} */
function slots() {
  const all = articles();
  const over = all.filter((sale) => sale.phase === "ended" || sale.phase === "drawing");
  const toCome = all.filter((sale) => !over.includes(sale) && (sale.phase === "scheduled" || !passed(sale.startsAt)));
  const live = all.filter((sale) => !over.includes(sale) && !toCome.includes(sale));
  const endTogether = live.every((sale) => sale.endsAt === live[0].endsAt);
  return [
    { title: t("liveNow"), note: t("liveNote"), label: t("endsIn"), until: endTogether && live[0]?.endsAt, sales: live },
    ...[...groups(toCome, (sale) => sale.startsAt)].map(([startsAt, together]) => (
      { title: timeOfDay(startsAt), note: day(startsAt), label: t("startsIn"), until: startsAt, sales: together })),
    { title: say(STATES.sale_ended.title), note: t("endedNote"), sales: over.reverse().slice(0, MOST_ENDED) },
  ].filter((slot) => slot.sales.length > 0);
}

/** @param {Article} sale */
function card(sale) {
  return h("li", null,
    h("a.card", { href: saleAddress(sale.id), "data-phase": sale.phase, "data-key": sale.id },
      picture(sale, "lazy"),
      h("div.about", null,
        h("h3", null, sale.name),
        h("div", { "data-stock": sale.id }),
        h("div.foot", null, prices(sale), h("span.pill", { "data-phase": sale.phase }, sale.invitation)))));
}

/**
 * @param {Slot} slot
 * @param {number} index
 */
function section(slot, index) {
  return h("section.slot", { id: `slot-${index}` },
    h("header", null,
      h("h2", null, slot.title, " ", h("small", null, slot.note)),
      slot.label && slot.until && timing(slot.label, slot.until)),
    h("ul.cards", null, slot.sales.map(card)));
}

const currentStates = () => listing.sales.map((sale) => saleState(sale).title).join();

function draw() {
  states = currentStates();
  const shown = slots();
  redraw(slotLinks, shown.map((slot) => slot.title + slot.note), () => shown.map((slot, index) =>
    h("a", { href: `#slot-${index}`, "data-key": index }, h("b", null, slot.title), slot.note)));
  // Stock moves all the time, and must not take the cards from under a finger or a screen reader.
  const layout = JSON.stringify(shown, (name, value) => (name === "remaining" ? undefined : value));
  redraw(slotList, layout, () => (shown.length > 0 ? shown.map(section) : emptyState("clock", t("noSales"), false)));
  const inOrder = shown.flatMap((slot) => slot.sales);
  slotList.querySelectorAll("[data-stock]").forEach((holder, index) => {
    const sale = inOrder[index];
    redraw(holder, sale.remaining, () => stockBar(sale, sale.phase));
  });
  later.hidden = !listing.more;
}

/** @type {Page} */
export async function home() {
  await load();
  return async () => {
    setTitle(t("flashSales"));
    fill(main,
      h("section.hero", null, h("div", null, h("h1", null, t("flashSales")), h("p", null, t("tagline"))), slotLinks),
      slotList,
      later);
    draw();
    everyTick(() => currentStates() !== states && draw());
    for (;;) {
      await rest(POLL_MILLIS);
      await load().then(draw, console.warn);
    }
  };
}
