// One click is at most one order. A click is noted in the browser, with its key, until the server has said what came of it.
import { now } from "../core/clock.js";
import { nullIf } from "../core/http.js";
import { call } from "../core/session.js";
import { randomText, recall, remember } from "../core/storage.js";
import { earnPath, onceOpen } from "./path.js";

// A path lasts ten minutes.
const PATH_MILLIS = 9 * 60_000;

/** @typedef {Wish & { key: string, earlier?: string }} Click `earlier` is the order that the sale's page showed then. */

/**
 * The shopper's latest order in a sale. It buys nothing.
 * @param {string} saleId
 * @returns {Promise<Order | null>}
 */
export const myOrder = (saleId, inAnySize = false) =>
  call("GET", `/api/sales/${saleId}/my-order${inAnySize ? "?sizes=true" : ""}`, { patient: true }).catch(nullIf("not_found"));

export class Purchase {
  #name;

  /** @param {string} scope What a path is good for. */
  constructor(scope) {
    this.#name = `purchase.${scope}`;
  }

  /** @returns {{ path?: string, pathUntil?: number, click?: Click | null }} */
  get #noted() {
    return recall(this.#name) ?? {};
  }

  /** @param {object} changes */
  #note(changes) {
    remember(this.#name, { ...this.#noted, ...changes });
  }

  get #path() {
    const { path, pathUntil = 0 } = this.#noted;
    return now() < pathUntil ? path : null;
  }

  /** The click whose outcome is not known, if it is recent enough to be repeated. */
  get unanswered() {
    return this.#path && this.#noted.click;
  }

  /** The order that an unanswered click made, if it has made one. */
  async settle() {
    const { click } = this.#noted;
    const order = click && (await myOrder(click.saleId));
    if (!order || order.orderId === click.earlier) return null;
    this.#note({ click: null });
    return order;
  }

  /**
   * Gives the order as it first stands, or null if the shopper gave up at the captcha.
   * @param {Sale} sale
   * @param {Wish} wish
   * @param {string} [earlier]
   * @returns {Promise<Order | null>}
   */
  async buy(sale, wish, earlier) {
    const known = this.#path;
    const path = known ?? (await earnPath(sale));
    if (!path) return null;
    if (!known) this.#note({ path, pathUntil: now() + PATH_MILLIS });
    // While a click in this sale is in doubt its key stays, so that the two cannot both make an order.
    const doubted = this.#noted.click;
    const key = doubted?.saleId === sale.id ? doubted.key : randomText();
    this.#note({ click: { ...wish, key, earlier } });
    try {
      return await this.#send(sale, wish, path, key);
    } catch (error) {
      // Only a refusal settles it. After a fault in the server the outcome is unknown, and the page asks.
      const refused = error.status < 500;
      if (error.code === "bad_path") this.#note({ pathUntil: 0 });
      const made = (!refused || error.code === "bad_path") && (await this.settle());
      if (made) return made;
      if (refused) this.#note({ click: null });
      if (error.code === "bad_path" && known) return this.buy(sale, wish, earlier);
      throw error;
    }
  }

  /**
   * @param {Sale} sale
   * @param {Wish} wish
   * @param {string} path
   * @param {string} key
   * @returns {Promise<Order>}
   */
  async #send({ id, name, option, currency }, { quantity, priceMinor, waitlist }, path, key) {
    const address = `/api/sales/${id}/buy/${path}?quantity=${quantity}&priceMinor=${priceMinor}${waitlist ? "&waitlist=true" : ""}`;
    const options = { headers: { "Idempotency-Key": key }, repeatable: true, patient: true };
    const { orderId, status } = await onceOpen(() => call("POST", address, options));
    this.#note({ click: null });
    return { orderId, saleId: id, status, quantity, name, option, currency, amountMinor: quantity * priceMinor };
  }
}
