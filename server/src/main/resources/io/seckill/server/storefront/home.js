// The sales, by time slot.
import { everyTick, now, passed } from "./clock.js";
import { fill, h, redraw } from "./dom.js";
import { rest, send } from "./http.js";
import { isDraw, phaseOf, picture, prices, saleAddress, stockBar, timing } from "./offer.js";
import { emptyState, main, setTitle, start } from "./shell.js";
import { day, t, timeOfDay } from "./text.js";

const POLL_MILLIS = 5000;
const MOST_PAGES_UNASKED = 10;
const MOST_ENDED = 12;

const slotLinks = h("nav", { "aria-label": t("slots") });
const slotList = h("div");
const later = h("button.button.plain.later", { type: "button", onclick: showLater }, t("laterSales"));

let pagesAsked = 1;
let listing;
let phases;

/** The list begins with sales that are over, so it is followed at least until one that is still to come. */
async function load() {
  const sales = [];
  let next = null;
  let pages = 0;
  do {
    const page = await send("GET", `/api/sales${next ? `?cursor=${encodeURIComponent(next)}` : ""}`, { patient: true });
    sales.push(...page.items);
    next = page.next;
    pages++;
  } while (next && (pages < pagesAsked || (pages < MOST_PAGES_UNASKED && sales.at(-1).state !== "scheduled")));
  return { sales, pages, more: Boolean(next) };
}

async function showLater() {
  pagesAsked = listing.pages + 1;
  draw(await load());
}

function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return byKey;
}

/** An article's sizes are one card, with their stock added up, which leads to a size that can still be had. */
function articles(sales) {
  return [...groups(sales, (sale) => (sale.campaignKind === "sizes" ? sale.campaignId : sale.id)).values()].map((sizes) => {
    const sum = (field) => sizes.reduce((total, size) => total + size[field], 0);
    const face = sizes.find((size) => phaseOf(size) === "open") ?? sizes.find((size) => phaseOf(size) !== "ended") ?? sizes[0];
    return { ...face, stock: sum("stock"), remaining: sum("remaining"), phase: phaseOf(face) };
  });
}

function slots(sales) {
  const isOver = (sale) => sale.phase === "ended" || sale.phase === "drawing";
  const all = articles(sales);
  const toCome = all.filter((sale) => !isOver(sale) && (sale.phase === "scheduled" || !passed(sale.startsAt)));
  const live = all.filter((sale) => !isOver(sale) && !toCome.includes(sale));
  const endTogether = live.every((sale) => sale.endsAt === live[0].endsAt);
  return [
    { title: t("liveNow"), note: t("liveNote"), label: t("endsIn"), until: endTogether && live[0]?.endsAt, sales: live },
    ...[...groups(toCome, (sale) => sale.startsAt)].map(([startsAt, together]) => (
      { title: timeOfDay(startsAt), note: day(startsAt, now()), label: t("startsIn"), until: startsAt, sales: together })),
    { title: t("phase.ended"), note: t("endedNote"), sales: all.filter(isOver).reverse().slice(0, MOST_ENDED) },
  ].filter((slot) => slot.sales.length > 0);
}

function invitation(sale) {
  if (sale.phase === "open" && isDraw(sale)) return t("enterDraw");
  return t(sale.phase === "sold_out" && sale.waitlistEndsAt ? "waitlist" : `phase.${sale.phase}`);
}

function card(sale) {
  return h("li", null,
    h("a.card", { href: saleAddress(sale.id), "data-phase": sale.phase, "data-key": sale.id },
      picture(sale, "lazy"),
      h("div.about", null,
        h("h3", null, sale.name),
        h("div", { "data-stock": sale.id }),
        h("div.foot", null, prices(sale), h("span.pill", { "data-phase": sale.phase }, invitation(sale))))));
}

function section(slot, index) {
  return h("section.slot", { id: `slot-${index}` },
    h("header", null,
      h("h2", null, slot.title, " ", h("small", null, slot.note)),
      slot.until && timing(slot.label, slot.until)),
    h("ul.cards", null, slot.sales.map(card)));
}

const currentPhases = () => listing.sales.map(phaseOf).join();

function draw(current) {
  listing = current;
  phases = currentPhases();
  const shown = slots(listing.sales);
  redraw(slotLinks, shown.map((slot) => slot.title + slot.note), () => shown.map((slot, index) =>
    h("a", { href: `#slot-${index}`, "data-key": index }, h("b", null, slot.title), slot.note)));
  // Stock moves all the time, and must not take the cards from under a finger or a screen reader.
  const layout = JSON.stringify(shown, (name, value) => (name === "remaining" ? undefined : value));
  redraw(slotList, layout, () => (shown.length > 0 ? shown.map(section) : emptyState("clock", t("noSales"), null)));
  const byId = new Map(shown.flatMap((slot) => slot.sales).map((sale) => [sale.id, sale]));
  for (const holder of slotList.querySelectorAll("[data-stock]")) {
    const sale = byId.get(holder.dataset.stock);
    redraw(holder, sale.remaining, () => stockBar(sale, sale.phase));
  }
  later.hidden = !listing.more;
}

start(load, async (first) => {
  setTitle(t("flashSales"));
  fill(main,
    h("section.hero", null, h("div", null, h("h1", null, t("flashSales")), h("p", null, t("tagline"))), slotLinks),
    slotList,
    later);
  draw(first);
  everyTick(() => currentPhases() !== phases && draw(listing));
  for (;;) {
    await rest(POLL_MILLIS);
    await load().then(draw, console.error);
  }
});
