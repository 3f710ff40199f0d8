// One sale, or one article in its sizes and colours: from the countdown to the order.
import { everyTick, now } from "../core/clock.js";
import { alertLine, announce, button, fill, h, icon, redraw, setText } from "../core/dom.js";
import { ApiError, nullIf, read, rest } from "../core/http.js";
import { call, keepFresh, signedIn, signInAddress } from "../core/session.js";
import { main, setAddress, setTitle, shop } from "../core/shell.js";
import { remember } from "../core/storage.js";
import { explain, query, say } from "../core/text.js";
import { common } from "../core/words.js";
import { orderPath } from "../order/card.js";
import { allows, isRestricted, phaseOf, saleState, STATES } from "../order/states.js";
import { band, gallery, quantityPicker, story, terms, variantPickers } from "./details.js";
import { MyOrders } from "./my-orders.js";
import { saleAddress, scopeOf, stockBar } from "./offer.js";
import { codeKey, prepareCaptcha } from "./path.js";
import { Purchase } from "./purchase.js";
import { t } from "./words.js";

const COOL_DOWN_MILLIS = 5000;
const READING_AGE_MILLIS = 1000;
const LOOK_MILLIS = 30_000;
const AFTER_START_MILLIS = 750;
const STATE_REFUSALS = ["sold_out", "paused", "ended"];

/** For how long a price that has risen on the screen may have gone unnoticed. */
const UNNOTICED_MILLIS = 10_000;

/** Inside WeChat, paying begins with its sign-in, which comes back here with a code. */
const backFromWeChat = query.get("state") === "wechat-pay";

const parts = {
  gallery: h("div"),
  heading: h("div.stack"),
  stock: h("div.picker"),
  variants: h("div.picker.stack"),
  quantity: h("div.picker"),
  access: h("div.picker.stack"),
  delivery: h("div.picker"),
  reminder: h("div.picker.stack"),
  terms: h("div"),
  story: h("div.stack"),
};
const notice = alertLine();
const buyButton = button("button.button", "", clicked, { id: "buy" });
const buyBar = h("div.buy", null, notice, buyButton);
let orders = new MyOrders();

/** @type {import("../lobby/lobby.js").Lobby | undefined} In a fair start, where it also stands for `orders`. */
let lobby;

/** @type {Sale[]} */
let sales = [];

/** @type {Purchase} */
let purchase;

/** @type {import("../order/states.js").State | undefined} */
let lastState;

/** @type {Map<string, { priceMinor: number, until: number }>} By sale, what it cost before it rose. */
const oldPrices = new Map();

let chosenId = query.get("id") ?? "";
let quantity = Math.max(1, Math.floor(Number(query.get("quantity"))) || 1);
let admitted = false;
let busy = false;
let coolAt = 0;
let staleUntil = 0;

const chosen = () => sales.find((sale) => sale.id === chosenId) ?? sales[0];

function currentState() {
  const usual = saleState(chosen(), quantity, admitted);
  return lobby?.saleState(usual, chosen(), quantity) ?? usual;
}

/** @param {ApiError} error */
const complain = (error) => setText(notice, explain(error));

async function load() {
  if (!/^[\w-]+$/.test(chosenId)) throw new ApiError({ code: "not_found" });
  const begun = performance.now();
  const sale = sales[0]?.campaignKind === "sizes" ? sales[0] : await read(`/api/sales/${chosenId}`);
  /** @type {Sale[]} */
  const fresh = sale.campaignKind === "sizes" ? (await read(`/api/campaigns/${sale.campaignId}`)).sales : [sale];
  if (fresh.length === 0 || begun < staleUntil) return;
  for (const { id, priceMinor } of sales) {
    const risen = fresh.some((each) => each.id === id && each.priceMinor > priceMinor);
    if (risen) oldPrices.set(id, { priceMinor, until: performance.now() + UNNOTICED_MILLIS });
  }
  sales = fresh;
}

/**
 * @param {string} saleId
 * @param {number} wanted
 */
function choose(saleId, wanted) {
  chosenId = saleId;
  quantity = Math.min(wanted, chosen().maxQuantity);
  setAddress(saleAddress(saleId) + (quantity > 1 ? `&quantity=${quantity}` : ""));
  draw();
}

/** @returns {[label: string, enabled: boolean]} */
function action() {
  const sale = chosen();
  const state = currentState();
  const waiting = state === STATES.sale_scheduled;
  if (busy) return [t("working"), false];
  if (!signedIn() && (allows(state, "buy") || waiting || state === STATES.sale_restricted)) {
    return [t(sale.seedHash ? "signInToEnter" : "signInToBuy"), true];
  }
  if (!allows(state, "buy")) return [waiting ? t("notYet") : say(state.title), false];
  const seconds = Math.ceil((coolAt - performance.now()) / 1000);
  return seconds > 0 && !lobby?.hasEntry ? [t("waitSeconds", { seconds }), false] : [[say(state.title), sale.option].filter(Boolean).join(" · "), true];
}

async function clicked() {
  if (buyButton.ariaDisabled === "true") return;
  if (!signedIn()) return location.assign(signInAddress());
  if (lobby?.hasEntry) return attempt(async () => lobby?.changeEntry(chosenId, quantity));
  coolAt = performance.now() + COOL_DOWN_MILLIS;
  const { id, priceMinor } = chosen();
  const old = oldPrices.get(id);
  const seen = old && performance.now() < old.until ? old.priceMinor : priceMinor;
  const wish = { saleId: id, quantity, priceMinor: seen, waitlist: currentState() === STATES.sale_waitlist };
  // An earlier click that is still in doubt comes first, and if it made an order this one makes none.
  await attempt(async () => (await purchase.settle()) ?? buyAtSeenPrice(wish));
}

/**
 * @param {Wish} wish
 * @returns {Promise<Order | null>}
 */
async function buyAtSeenPrice(wish) {
  const sale = sales.find(({ id }) => id === wish.saleId) ?? chosen();
  const { priceMinor } = sale;
  if (priceMinor !== wish.priceMinor) {
    oldPrices.delete(sale.id);
    if (!(await (await import("./new-price.js")).acceptsNewPrice(sale, wish.priceMinor))) return null;
  }
  try {
    return await purchase.buy(sale, { ...wish, priceMinor }, orders.cards.get(sale.id)?.order.orderId);
  } catch (error) {
    if (STATE_REFUSALS.includes(error.code)) believe(sale.id, error.code);
    if (error.code !== "price_changed") throw error;
    await load();
    if (sales.some((each) => each.id === sale.id && each.priceMinor === priceMinor)) throw error;
    return buyAtSeenPrice({ ...wish, priceMinor });
  }
}

/** @param {() => Promise<Order | null | undefined>} buying */
async function attempt(buying) {
  busy = true;
  setText(notice, "");
  draw();
  try {
    const order = await buying();
    if (order) showOrder(order);
  } catch (error) {
    if (!(await lobby?.findsPlaceBehind(error))) complain(error);
  }
  busy = false;
  draw();
}

/** @param {Order} order */
function showOrder(order) {
  setText(notice, "");
  choose(order.saleId, quantity);
  orders.show(order).focus();
}

/**
 * A refusal knows better than the last reading, and than any begun in the next second.
 * @param {string} saleId
 * @param {Phase} state
 */
function believe(saleId, state) {
  sales = sales.map((sale) => (sale.id === saleId ? { ...sale, state, remaining: state === "paused" ? sale.remaining : 0 } : sale));
  staleUntil = performance.now() + READING_AGE_MILLIS;
}

/** Takes up a click that had no answer when the page was left, and the order that the page's address names. */
async function resume() {
  const { unanswered } = purchase;
  const orderId = query.get("order");
  if (unanswered) {
    choose(unanswered.saleId, unanswered.quantity);
    await attempt(async () => (await purchase.settle()) ?? buyAtSeenPrice(unanswered));
  } else {
    await purchase.settle();
  }
  const named = orderId && (await call("GET", orderPath({ saleId: `${query.get("id")}`, orderId }), { patient: true }).catch(nullIf("not_found")));
  if (!named) return orders.look(chosen());
  const card = orders.show(named, query.has("from"));
  card.focus();
  if (backFromWeChat) card.act(async () => (await import("../pay/pay.js")).pay(card, "wechat", null, query.get("code")));
}

async function settleDoubt() {
  const order = !busy && (await purchase.settle().catch(console.warn));
  if (order) showOrder(order);
}

/** The slow watch for an order that a doubted click or another device has made. */
async function keepLooking() {
  for (;;) {
    await rest(LOOK_MILLIS);
    if (busy || !signedIn() || phaseOf(chosen()) === "scheduled") continue;
    await settleDoubt();
    if (phaseOf(chosen()) !== "ended" && orders.allowance(chosenId)?.quantity !== 0) await orders.look(chosen()).catch(console.warn);
  }
}

/** @param {import("../order/states.js").State} state */
function stateChanged(state) {
  if (lastState) {
    if (!allows(lastState, "buy")) setText(notice, "");
    announce(say(state.note));
    if (state === STATES.sale_ended) orders.cards.forEach((card) => card.refresh());
  }
  lastState = state;
}

/** @param {Sale} sale */
function drawPickers(sale) {
  const phase = phaseOf(sale);
  const most = Math.min(sale.maxQuantity, orders.allowance(sale.id)?.quantity ?? Infinity);
  // The picker and the next click read the same number.
  if (most > 0) quantity = Math.min(quantity, most);
  redraw(parts.variants, [sale.id, sales.map((size) => size.option + phaseOf(size))], () =>
    sale.option && variantPickers(sales, sale, (picked) => {
      setText(notice, "");
      choose(picked.id, quantity);
      if (orders.cards.size > 0 && !orders.cards.has(picked.id)) orders.look(picked).catch(console.warn);
    }));
  const picks = most > 1 && phase !== "ended" && phase !== "drawing";
  redraw(parts.quantity, picks && [most, quantity], () => picks && quantityPicker(most, quantity, (picked) => choose(chosenId, picked)));
}

function draw() {
  const sale = chosen();
  const phase = phaseOf(sale);
  drawPickers(sale);
  const state = currentState();
  const { remaining, ...fixed } = sale;
  const [label, enabled] = action();
  if (state !== lastState) stateChanged(state);
  if (phase === "drawing") orders.cards.forEach((card) => card.state === STATES.entered && card.closeEntries());
  redraw(parts.gallery, [sale.pictureUrls, sale.priceMinor, sale.listPriceMinor], () => gallery(sale));
  redraw(parts.heading, [fixed, phase], () => [h("h1", null, sale.name), band(sale, phase)]);
  redraw(parts.stock, [remaining, sale.stock, phase], () => stockBar(sale, phase));
  redraw(parts.terms, [fixed, shop.pages], () => terms(sale, () => showDelivery(true)));
  redraw(parts.story, [sale.id, sale.description], () => story(sale));
  const allowance = orders.allowance(sale.id);
  const barred = allowance?.quantity === 0;
  if (barred && allowance.obstacle !== "has_order") setText(notice, allowance.obstacle === "lapses" ? t("lapses") : common("error.limit_reached"));
  setText(buyButton, label);
  buyButton.ariaDisabled = `${!enabled}`;
  buyButton.hidden = barred;
  buyBar.hidden = barred && allowance.obstacle === "has_order";
  parts.access.hidden = !isRestricted(sale) || phase === "ended" || barred;
  parts.stock.hidden = Boolean(lobby) && remaining === 0 && phase !== "sold_out";
  parts.delivery.hidden = barred;
  parts.reminder.hidden = !shop.reminders || !allows(state, "remind");
}

/** @param {boolean} asked */
function showDelivery(asked) {
  import("../delivery/estimate.js").then((estimate) => {
    const basket = () => ({ goodsMinor: chosen().priceMinor * quantity, currency: chosen().currency });
    return asked ? estimate.askWhere(basket()) : estimate.showForSavedAddress(parts.delivery, basket);
  }).catch(asked ? complain : console.warn);
}

/** What only some sales and some shoppers need. */
function loadExtras() {
  const sale = chosen();
  const toCome = phaseOf(sale) !== "ended";
  const showReminder = (/** @type {boolean} */ asked) =>
    import("./reminder.js").then((reminder) => reminder.showReminder(parts.reminder, sale, asked)).catch(complain);
  fill(parts.reminder, button("button.button.plain", t("remind"), () =>
    (signedIn() ? showReminder(true) : location.assign(`${signInAddress()}${encodeURIComponent("&remind")}`))));
  if (isRestricted(sale) && toCome) {
    import("./access.js").then((access) => access.showAccess(parts.access, sale, () => (admitted = true))).catch(complain);
  }
  if (!signedIn() || !toCome) return;
  prepareCaptcha(sale).catch(console.warn);
  if (sale.requiresAddress) showDelivery(false);
  if (shop.reminders && phaseOf(sale) === "scheduled") showReminder(query.has("remind"));
}

/** A waiting page reads seldom, since its own clock opens the sale; it reads again soon after the start. */
function pause() {
  const untilStart = phaseOf(chosen()) === "scheduled" ? Math.max(0, Date.parse(chosen().startsAt) - now()) : Infinity;
  return Math.min(untilStart + AFTER_START_MILLIS, ...sales.map((size) => 1000 * (saleState(size, 1, admitted).pollSeconds ?? 0)));
}

async function show() {
  const sale = chosen();
  purchase = new Purchase(scopeOf(sale));
  if (query.has("code") && !backFromWeChat) remember(codeKey(sale), query.get("code"));
  setTitle(sale.name);
  fill(main,
    h("a.crumb", { href: "/" }, icon("back"), common("allSales")),
    h("div.sale", null,
      parts.gallery,
      h("div.offer.panel.stack", null,
        parts.heading, parts.stock, parts.variants, parts.quantity, parts.access, parts.delivery,
        orders.element, lobby?.panel, buyBar, parts.reminder, parts.terms),
      parts.story));
  choose(sale.id, quantity);
  everyTick(draw);
  loadExtras();
  if (signedIn()) resume().catch(complain);
  if (lobby) return lobby.watch();
  keepLooking();
  for (;;) {
    keepFresh().catch(console.warn);
    await rest(pause());
    await load().catch(console.warn);
    if (performance.now() < coolAt + LOOK_MILLIS) await settleDoubt();
  }
}

/** @type {Page} */
export async function salePage() {
  if (query.has("order") && !signedIn()) throw new ApiError({ code: "unauthenticated" });
  await load();
  if (chosen().claimSeconds) {
    const page = { sales: () => sales, replace: (/** @type {Sale[]} */ fresh) => (sales = fresh), chosen, choose };
    orders = lobby = await (await import("../lobby/lobby.js")).openLobby(page);
  }
  return show;
}
