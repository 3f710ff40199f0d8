// One sale, or one article in its sizes: from the countdown to the order.
import { loadWidget } from "./captcha.js";
import { everyTick, now } from "./clock.js";
import { announce, fill, h, icon, redraw, setText } from "./dom.js";
import { ApiError, rest, send } from "./http.js";
import { isDraw, phaseOf, picture, saleAddress, stockBar } from "./offer.js";
import { isLive, OrderCard } from "./order.js";
import { Purchase } from "./purchase.js";
import { band, story, terms } from "./sale-details.js";
import { keepFresh, signedIn, signInAddress } from "./session.js";
import { main, setTitle, start } from "./shell.js";
import { explain, t } from "./text.js";

const COOL_DOWN_MILLIS = 5000;
const READING_AGE_MILLIS = 1000;
const POLL_MILLIS = { scheduled: 10_000, open: 1500, sold_out: 1500, paused: 2000, drawing: 2000, ended: 60_000 };
const STATE_REFUSALS = ["sold_out", "paused", "ended"];

const query = new URLSearchParams(location.search);
const parts = {
  gallery: h("div"),
  heading: h("div.stack"),
  stock: h("div.picker"),
  sizes: h("div.picker"),
  quantity: h("div.picker"),
  result: h("div.result.stack"),
  terms: h("div"),
  story: h("div.stack"),
};
const notice = h("p.notice", { role: "alert" });
const button = h("button.button", { type: "button", id: "buy", onclick: clicked });
const buyBar = h("div.buy", null, notice, button);
const cards = new Map();

let sales;
let chosenId = query.get("id") ?? "";
let quantity = 1;
let purchase;
let busy = false;
let coolAt = 0;
let staleUntil = 0;
let lastPhase;

const chosen = () => sales.find((sale) => sale.id === chosenId) ?? sales[0];

async function load() {
  const read = (path) => send("GET", path, { patient: true });
  if (!/^[\w-]+$/.test(chosenId)) throw new ApiError({ code: "not_found" });
  const sale = sales?.[0].campaignKind === "sizes" ? sales[0] : await read(`/api/sales/${chosenId}`);
  return sale.campaignKind === "sizes" ? (await read(`/api/campaigns/${sale.campaignId}`)).sales : [sale];
}

function joinsWaitlist(sale) {
  return !isDraw(sale) && Boolean(sale.waitlistEndsAt) && sale.remaining < quantity;
}

/** The button's label, and whether it can be pressed. */
function action(sale, phase) {
  if (busy) return [t("working"), false];
  const takesOrders = phase === "open" || (phase === "sold_out" && joinsWaitlist(sale));
  if (!signedIn() && (takesOrders || phase === "scheduled")) return [t(isDraw(sale) ? "signInToEnter" : "signInToBuy"), true];
  if (!takesOrders) return [t(phase === "scheduled" ? "notYet" : `phase.${phase}`), false];
  const label = t(isDraw(sale) ? "enterDraw" : joinsWaitlist(sale) ? "joinWaitlist" : "phase.open");
  const seconds = Math.ceil((coolAt - performance.now()) / 1000);
  return seconds > 0 ? [t("waitSeconds", { seconds }), false] : [[label, sale.option].filter(Boolean).join(" · "), true];
}

function clicked() {
  if (button.ariaDisabled === "true") return;
  if (!signedIn()) return location.assign(signInAddress());
  coolAt = performance.now() + COOL_DOWN_MILLIS;
  buy(chosen(), joinsWaitlist(chosen()));
}

async function buy(sale, waitlist) {
  busy = true;
  setText(notice, "");
  draw();
  try {
    const order = await purchase.buy(sale, quantity, waitlist);
    if (order) {
      const card = showOrder(order);
      card.focus();
      card.refresh();
    }
  } catch (error) {
    if (STATE_REFUSALS.includes(error.code)) believe(sale.id, error.code);
    setText(notice, explain(error));
  }
  busy = false;
  draw();
}

/** A refusal knows better than the last reading, and than any begun in the next second. */
function believe(saleId, state) {
  sales = sales.map((sale) => (sale.id === saleId ? { ...sale, state, remaining: state === "paused" ? sale.remaining : 0 } : sale));
  staleUntil = performance.now() + READING_AGE_MILLIS;
}

function showOrder(order) {
  const known = cards.get(order.saleId);
  if (known?.order.orderId === order.orderId) return known;
  for (const [saleId, card] of cards) if (!isLive(card.order)) cards.delete(saleId);
  purchase.keep(order);
  cards.set(order.saleId, new OrderCard(order, { changed: (current) => purchase.keep(current) }));
  fill(parts.result, [...cards.values()].map((card) => card.element));
  return cards.get(order.saleId);
}

async function resume() {
  const orderId = query.get("order");
  if (!signedIn()) return;
  if (chosen().captcha === "pow" && chosen().state !== "ended") loadWidget().catch(console.error);
  const { unanswered } = purchase;
  if (unanswered) {
    ({ saleId: chosenId, quantity } = unanswered);
    await buy(chosen(), unanswered.waitlist);
  }
  const orders = await purchase.orders(sales, orderId ? { [chosenId]: orderId } : {});
  // A purchase made meanwhile is newer.
  const shown = orders.filter((order) => !cards.has(order.saleId)).map(showOrder);
  draw();
  if (orderId) shown[0]?.focus();
  history.replaceState(null, "", saleAddress(chosenId));
}

function sizePicker() {
  const option = (sale) => {
    const phase = phaseOf(sale);
    const gone = phase === "sold_out" || phase === "ended";
    const onchange = () => {
      chosenId = sale.id;
      quantity = Math.min(quantity, sale.maxQuantity);
      history.replaceState(null, "", saleAddress(sale.id));
      setText(notice, "");
      draw();
    };
    return h(gone ? "label.gone" : "label", null,
      h("input", { type: "radio", name: "size", "data-key": sale.id, checked: sale.id === chosen().id, onchange }),
      h("span", null, sale.option, gone && h("span.unseen", null, `, ${t(`phase.${phase}`)}`)));
  };
  return h("fieldset.choices", null, h("legend", null, t("size")), sales.map(option));
}

function quantityPicker(sale) {
  const options = Array.from({ length: sale.maxQuantity }, (_, less) => h("option", { selected: less + 1 === quantity }, less + 1));
  const onchange = (event) => (quantity = Number(event.target.value));
  return h("label.field.quantity", null, t("quantity"), h("select", { name: "quantity", onchange }, options));
}

function phaseChanged(sale, phase) {
  if (lastPhase === undefined) return;
  if (phase === "open" || STATE_REFUSALS.includes(lastPhase)) setText(notice, "");
  announce(phase === "open" ? t("nowOpen") : t(`phase.${phase}`));
  if (isDraw(sale) && phase === "ended") cards.forEach((card) => card.refresh());
}

function draw() {
  const sale = chosen();
  const phase = phaseOf(sale);
  const { remaining, ...fixed } = sale;
  const ordered = cards.has(sale.id) && isLive(cards.get(sale.id).order);
  const picksQuantity = sale.maxQuantity > 1 && !ordered && phase !== "ended" && phase !== "drawing";
  const [label, enabled] = action(sale, phase);
  if (phase !== lastPhase) phaseChanged(sale, phase);
  lastPhase = phase;
  redraw(parts.gallery, [sale.pictureUrl, sale.priceMinor, sale.listPriceMinor], () => picture(sale));
  redraw(parts.heading, [fixed, phase], () => [h("h1", null, sale.name), band(sale, phase)]);
  redraw(parts.stock, [remaining, sale.stock, phase], () => stockBar(sale, phase));
  redraw(parts.sizes, [sale.id, sales.map((size) => size.option + phaseOf(size))], () => sale.option && sizePicker());
  redraw(parts.quantity, picksQuantity && sale.maxQuantity, () => picksQuantity && quantityPicker(sale));
  redraw(parts.terms, fixed, () => terms(sale));
  redraw(parts.story, [sale.id, sale.description, sale.seedHash, sale.outsideSource], () => story(sale));
  parts.result.dataset.phase = phase;
  setText(button, label);
  button.ariaDisabled = String(!enabled);
  buyBar.hidden = ordered;
}

/** A waiting page reads seldom, since its own clock opens the sale; it reads again soon after the start. */
function pause() {
  const sale = chosen();
  const phase = phaseOf(sale);
  const untilStart = phase === "scheduled" ? Math.max(0, Date.parse(sale.startsAt) - now()) : Infinity;
  const usual = Math.min(...sales.map((size) => POLL_MILLIS[phaseOf(size)]));
  return Math.min(usual, untilStart + POLL_MILLIS.open / 2);
}

start(load, async (first) => {
  sales = first;
  purchase = new Purchase(chosen().campaignKind === "sizes" ? chosen().campaignId : chosen().id);
  setTitle(chosen().name);
  fill(main,
    h("a.crumb", { href: "/" }, icon("back"), t("allSales")),
    h("div.sale", null,
      parts.gallery,
      h("div.offer.panel.stack", null, parts.heading, parts.stock, parts.sizes, parts.quantity, parts.result, buyBar, parts.terms),
      parts.story));
  draw();
  everyTick(draw);
  resume().catch((error) => setText(notice, explain(error)));
  for (;;) {
    keepFresh().catch(console.error);
    await rest(pause());
    const begun = performance.now();
    const read = await load().catch(console.warn);
    if (read?.length > 0 && begun > staleUntil) sales = read;
  }
});
