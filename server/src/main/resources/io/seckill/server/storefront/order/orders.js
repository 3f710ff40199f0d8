// The shopper's orders, newest first.
import { fill, h } from "../core/dom.js";
import { form } from "../core/form.js";
import { read } from "../core/http.js";
import { call } from "../core/session.js";
import { emptyState, main, setTitle } from "../core/shell.js";
import { words } from "../core/text.js";
import { common } from "../core/words.js";
import { isPlace, LINE_STATES } from "../lobby/states.js";
import { saleAddress } from "../sale/offer.js";
import { heading, OrderCard } from "./card.js";
import { itemRow } from "./facts.js";

const t = words({
  noOrders: ["You have no orders yet.", "您还没有订单。"],
  goToPlace: ["Go to your place", "前往排队页面"],
  olderOrders: ["Show older orders", "查看更早的订单"],
});

/**
 * @param {string | null} [cursor]
 * @returns {Promise<{ items: Order[], next: string | null }>}
 */
const load = (cursor) => call("GET", `/api/orders?limit=20${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ""}`);

/**
 * A place in a fair start is followed on the sale's page, which can call its shopper and take their claim.
 * @param {Order} order
 */
function signpost(order) {
  const state = order.claimBy ? LINE_STATES.yours : order.status === "entered" ? LINE_STATES.in_lobby : LINE_STATES.in_line;
  return h("div.order", { "data-tone": state.tone },
    heading(state),
    h("dl.facts", null, itemRow(order)),
    h("div.actions", null, h("a.button", { href: saleAddress(order.saleId) }, t("goToPlace"))));
}

/** @param {Order} order */
const isInFairStart = async (order) => order.seedHash && isPlace(order) && (await read(`/api/sales/${order.saleId}`)).claimSeconds;

/**
 * An order's money is read only once it has come into view.
 * @param {Order} order
 */
async function entry(order) {
  if (await isInFairStart(order).catch(console.warn)) return h("li.panel", null, signpost(order));
  const card = new OrderCard(order);
  const watcher = new IntersectionObserver((changes) => {
    if (!changes.some((change) => change.isIntersecting)) return;
    watcher.disconnect();
    card.refresh();
  });
  watcher.observe(card.element);
  return h("li.panel", null, card.element);
}

/** @type {Page} */
export async function ordersPage() {
  let page = await load();
  const list = h("ul.stack");
  const older = form([], t("olderOrders"), async () => {
    page = await load(page.next);
    await append();
  });

  async function append() {
    list.append(...(await Promise.all(page.items.map(entry))));
    older.hidden = !page.next;
  }

  return async () => {
    setTitle(common("orders"));
    await append();
    fill(main, h("div.narrow.stack", null,
      h("h1", null, common("orders")),
      page.items.length > 0 ? list : emptyState("bag", t("noOrders"), false),
      older));
  };
}
