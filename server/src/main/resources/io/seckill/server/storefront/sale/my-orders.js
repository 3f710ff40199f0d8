// The shopper's orders in one article, and what they leave them free to buy.
import { fill, h } from "../core/dom.js";
import { call } from "../core/session.js";
import { OrderCard } from "../order/card.js";
import { allows } from "../order/states.js";
import { myOrder } from "./purchase.js";

export class MyOrders {
  element = h("div.result.stack");

  /** @type {Map<string, OrderCard>} By sale. */
  cards = new Map();

  /** @type {Map<string, Allowance>} By sale, once an order in it has ended. */
  #allowances = new Map();

  #shownCount = 0;

  /**
   * @param {Order} order
   * @param {boolean} [returned] The shopper is back from paying for it.
   */
  show(order, returned) {
    const { saleId } = order;
    const known = this.cards.get(saleId);
    if (known?.order.orderId === order.orderId) return known;
    this.#shownCount++;
    const card = new OrderCard(order, () => this.#readAllowance(saleId), returned);
    this.cards.set(saleId, card);
    fill(this.element, [...this.cards.values()].map((each) => each.element));
    this.#readAllowance(saleId);
    card.refresh(returned ? "check" : "all");
    return card;
  }

  /**
   * Asks for orders that this page does not know of, such as one made on another device.
   * @param {Sale} sale
   */
  async look(sale) {
    const shownBefore = this.#shownCount;
    const latest = await myOrder(sale.id, sale.campaignKind === "sizes");
    const inThisSize = latest && latest.saleId !== sale.id && (await myOrder(sale.id));
    // A purchase made meanwhile is newer.
    if (shownBefore !== this.#shownCount) return;
    for (const order of [latest, inThisSize]) if (order) this.show(order);
  }

  /** @param {string} saleId */
  async #readAllowance(saleId) {
    this.#allowances.delete(saleId);
    if (!this.#mayRepeat(saleId)) return;
    // Failing an answer, the purchase itself will say.
    const unknown = { quantity: Infinity, obstacle: null };
    this.#allowances.set(saleId, await call("GET", `/api/sales/${saleId}/my-allowance`).catch(() => unknown));
  }

  /** @param {string} saleId */
  #mayRepeat(saleId) {
    const card = this.cards.get(saleId);
    return card && allows(card.state, "again");
  }

  /**
   * Null where the shopper has no order.
   * @param {string} saleId
   * @returns {Allowance | null}
   */
  allowance(saleId) {
    if (!this.cards.has(saleId)) return null;
    return (this.#mayRepeat(saleId) && this.#allowances.get(saleId)) || { quantity: 0, obstacle: "has_order" };
  }
}
