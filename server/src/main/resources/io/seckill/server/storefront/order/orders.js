// The shopper's orders, newest first.
import { fill, h } from "../core/dom.js";
import { form } from "../core/form.js";
import { call } from "../core/session.js";
import { emptyState, main, setTitle } from "../core/shell.js";
import { words } from "../core/text.js";
import { common } from "../core/words.js";
import { OrderCard } from "./card.js";

const t = words({
  noOrders: ["You have no orders yet.", "您还没有订单。"],
  olderOrders: ["Show older orders", "查看更早的订单"],
});

/**
 * @param {string | null} [cursor]
 * @returns {Promise<{ items: Order[], next: string | null }>}
 */
const load = (cursor) => call("GET", `/api/orders?limit=20${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ""}`);

/**
 * An order's money is read only once it has come into view.
 * @param {Order} order
 */
function entry(order) {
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
    append();
  });

  function append() {
    list.append(...page.items.map(entry));
    older.hidden = !page.next;
  }

  return () => {
    setTitle(common("orders"));
    append();
    fill(main, h("div.narrow.stack", null,
      h("h1", null, common("orders")),
      page.items.length > 0 ? list : emptyState("bag", t("noOrders"), false),
      older));
  };
}
