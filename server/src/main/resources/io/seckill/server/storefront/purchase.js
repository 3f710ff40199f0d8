// Buying one article. Each step is noted in the browser before it is taken, so a reload carries on from there.
import { earnPath, onceOpen } from "./captcha.js";
import { now } from "./clock.js";
import { isLive, orderPath } from "./order.js";
import { call } from "./session.js";
import { recall, remember } from "./storage.js";

// A path lasts ten minutes.
const PATH_MILLIS = 9 * 60_000;
const LOOKUP_MILLIS = 60_000;

export class Purchase {
  #key;

  /** The scope is what a path is good for: a sale, or all the sizes of a campaign. */
  constructor(scope) {
    this.#key = `purchase.${scope}`;
  }

  get #noted() {
    return recall(this.#key) ?? {};
  }

  #note(changes) {
    remember(this.#key, { ...this.#noted, ...changes });
  }

  get #path() {
    const { path, pathUntil } = this.#noted;
    return now() < pathUntil ? path : null;
  }

  /** Gives the order as it first stands, or null if the shopper gave up at the captcha. */
  async buy(sale, quantity, waitlist) {
    const known = this.#path;
    const path = known ?? (await earnPath(sale));
    if (!path) return null;
    if (!known) this.#note({ path, pathUntil: now() + PATH_MILLIS });
    this.#note({ pending: { saleId: sale.id, quantity, waitlist } });
    try {
      const address = `/api/sales/${sale.id}/buy/${path}?quantity=${quantity}${waitlist ? "&waitlist=true" : ""}`;
      const { orderId, status } = await onceOpen(() => call("POST", address, { repeatable: true, patient: true }));
      const { name, option, currency } = sale;
      const order = { orderId, saleId: sale.id, status, quantity, name, option, currency, amountMinor: quantity * sale.priceMinor };
      this.keep(order);
      this.#note({ pending: null });
      return order;
    } catch (error) {
      // Only a refusal settles it. After a fault in the server the outcome is still unknown.
      if (error.status < 500) this.#note({ pending: null });
      if (error.code !== "bad_path") throw error;
      this.#note({ pathUntil: 0 });
      if (!known) throw error;
      return this.buy(sale, quantity, waitlist);
    }
  }

  /** The purchase that had no answer when the page was left. Repeating it is safe: a live order is given back. */
  get unanswered() {
    return this.#path && this.#noted.pending;
  }

  keep(order) {
    const orders = { ...this.#noted.orders };
    if (isLive(order)) orders[order.saleId] = order.orderId;
    else if (orders[order.saleId] === order.orderId) delete orders[order.saleId];
    this.#note({ orders });
  }

  /** The orders that this browser knows of and those `named`, by sale; failing those, any made on another device. */
  async orders(sales, named) {
    const known = Object.entries({ ...this.#noted.orders, ...named });
    if (known.length > 0) {
      const found = await Promise.all(known.map(([saleId, orderId]) =>
        call("GET", orderPath({ saleId, orderId }), { patient: true }).catch((error) => {
          if (error.code !== "not_found") throw error;
          this.keep({ saleId, orderId });
        })));
      return found.filter(Boolean);
    }
    // This read costs the database something, so neither a waiting crowd nor a run of reloads makes it.
    if (sales.every((sale) => sale.state === "scheduled") || now() < this.#noted.lookedAt + LOOKUP_MILLIS) return [];
    const { items } = await call("GET", "/api/orders");
    this.#note({ lookedAt: now() });
    return items.filter((order) => isLive(order) && sales.some((sale) => sale.id === order.saleId));
  }
}
