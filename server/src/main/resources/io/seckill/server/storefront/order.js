// One order: where it stands, kept current, and what the shopper can do with it.
import { addressForm, SAVED_DETAILS } from "./address.js";
import { now } from "./clock.js";
import { ask, confirmed } from "./dialog.js";
import { announce, h, icon, redraw, setText } from "./dom.js";
import { ApiError, rest, send } from "./http.js";
import { saleAddress, timing } from "./offer.js";
import { call } from "./session.js";
import { dateAndTime, explain, money, t } from "./text.js";

const WAIT_SECONDS = 25;
const SHORTEST_POLL_MILLIS = 1000;

/** For the statuses that can change by themselves. The server holds back its answer about a queued order. */
const POLL_MILLIS = { queued: 200, held: 4000, entered: 30_000, waitlisted: 8000 };

const SYMBOLS = { held: "check", paid: "check", entered: "clock", waitlisted: "clock" };

export const isLive = (order) => order.status === "paid" || order.status in POLL_MILLIS;

export const orderPath = ({ saleId, orderId }) => `/api/sales/${saleId}/orders/${encodeURIComponent(orderId)}`;

function explanation(order) {
  if (order.status === "rejected") return t(`rejected.${order.reason}`);
  if (order.status === "held" && order.checkoutUrl === null) return t("payByHand");
  return t(order.status === "paid" && order.trackingNumber ? "shipped" : `note.${order.status}`);
}

export class OrderCard {
  #body = h("div.order");
  #fault = h("p.notice", { role: "alert" });
  #delivery = null;
  #turn = 0;
  #changed;
  #inList;

  element = h("article.stack", null, this.#body, this.#fault);

  /** `changed` hears of each new status. */
  constructor(order, { changed = () => {}, inList = false }) {
    this.#changed = changed;
    this.#inList = inList;
    this.#follow(order);
    // The browser's way back from the checkout shows the page as it was left, before the address was fixed.
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted && this.#delivery) this.#loadDelivery().catch(console.error);
    });
  }

  /** Each read or action takes a turn, so a slow answer cannot undo a later one. */
  async #follow(order) {
    const turn = ++this.#turn;
    const before = this.order?.status;
    this.order = order;
    this.#draw();
    if (before && before !== order.status) {
      announce([t(`status.${order.status}`), explanation(order)].join(". "));
      this.#changed(order);
      if (this.element.contains(document.activeElement)) this.focus();
    }
    if (order.status === "held" && !this.#delivery) this.#loadDelivery().catch(console.error);
    if (!(order.status in POLL_MILLIS)) return;
    const untilLapse = order.expiresAt ? Math.max(SHORTEST_POLL_MILLIS, Date.parse(order.expiresAt) - now()) : Infinity;
    await rest(Math.min(POLL_MILLIS[order.status], untilLapse));
    if (turn === this.#turn) this.refresh();
  }

  async refresh() {
    const turn = ++this.#turn;
    try {
      const options = { patient: true, waitSeconds: WAIT_SECONDS };
      const order = await call("GET", `${orderPath(this.order)}?wait=${WAIT_SECONDS}`, options);
      if (turn === this.#turn) this.#follow(order);
    } catch (error) {
      if (error.status < 500) return setText(this.#fault, explain(error));
      await rest(POLL_MILLIS.held);
      if (turn === this.#turn) this.refresh();
    }
  }

  async #loadDelivery() {
    this.#delivery = await call("GET", `${orderPath(this.order)}/delivery`);
    this.#draw();
  }

  /** Whether an address was saved. A shopper's first is also kept for their next order. */
  async #editDelivery() {
    if (!this.#delivery) await this.#loadDelivery();
    const { details } = this.#delivery;
    return ask(t("deliveryAddress"), (finish) => addressForm(details, async (body) => {
      const saved = await call("PUT", `${orderPath(this.order)}/delivery-details`, { body }).catch(async (error) => {
        if (error.code !== "wrong_state" || this.order.status !== "held") throw error;
        await this.#loadDelivery();
        throw new ApiError({ code: "address_fixed" });
      });
      this.#delivery = { ...this.#delivery, details: saved };
      if (!details.address) await call("PUT", SAVED_DETAILS, { body });
      finish(true);
      this.#draw();
    }));
  }

  async #pay() {
    const { requiresAddress } = await send("GET", `/api/sales/${this.order.saleId}`);
    if (requiresAddress && !this.#delivery) await this.#loadDelivery();
    if (requiresAddress && !this.#delivery.details.address && !(await this.#editDelivery())) return;
    if (this.order.checkoutUrl) location.assign(this.order.checkoutUrl);
  }

  async #cancel() {
    const { status } = this.order;
    if (!(await confirmed(t(`leave.${status}`), t(`leaveNote.${status}`), t("confirm")))) return;
    // A place on the waitlist may have become an order while the shopper was deciding.
    if (this.order.status !== status) return;
    await call("POST", `${orderPath(this.order)}/cancel`, { repeatable: true }).then(
      (order) => void this.#follow(order),
      (error) => {
        this.refresh();
        throw error;
      });
  }

  #button(kind, key, label, action) {
    const onclick = () => {
      setText(this.#fault, "");
      action().catch((error) => setText(this.#fault, explain(error)));
    };
    return h(`button.${kind}`, { type: "button", "data-key": key, onclick }, label);
  }

  #facts() {
    const { order } = this;
    const item = [order.name, order.option].filter(Boolean).join(" · ");
    const address = this.#delivery?.details.address;
    const editDelivery = this.#button("link", "address", t(address ? "change" : "addAddress"), () => this.#editDelivery());
    return [
      ["item", [this.#inList ? h("a", { href: saleAddress(order.saleId) }, item) : item, order.quantity > 1 && ` × ${order.quantity}`]],
      ["total", order.quantity > 0 && h("b", null, money(order.amountMinor, order.currency))],
      ["rank", order.rank && t("place", { number: order.rank })],
      ["position", order.position && t("place", { number: order.position })],
      ["deliverTo", order.status === "held" && this.#delivery && [
        address && `${address.recipient}, ${address.line1}, ${address.city} `,
        this.#delivery.changeable && editDelivery,
        address && order.checkoutUrl && h("small", null, t(this.#delivery.changeable ? "checkAddress" : "error.address_fixed")),
      ]],
      ["tracking", order.trackingNumber],
      ["placed", this.#inList && order.createdAt && dateAndTime(order.createdAt)],
      ["orderNumber", order.orderId],
    ].map(([name, value]) => (value ? [h("dt", null, t(name)), h("dd", null, value)] : null));
  }

  #draw() {
    const { order } = this;
    const { status } = order;
    this.#body.dataset.status = status;
    redraw(this.#body, [order, this.#delivery], () => [
      h("header", null,
        h("span.mark", null, status === "queued" ? h("span.spinner") : icon(SYMBOLS[status] ?? "close")),
        h("div", null,
          h("h2", { tabindex: -1, "data-key": "title" }, t(`status.${status}`)),
          h("p", null, explanation(order)))),
      order.expiresAt && timing(t("timeToPay"), order.expiresAt),
      this.#inList && h("dl", null, this.#facts()),
      h("div.actions", null,
        order.checkoutUrl && this.#button("button", "pay", t("pay", { amount: money(order.amountMinor, order.currency) }), () => this.#pay()),
        status in POLL_MILLIS && status !== "queued" && this.#button("button.plain", "leave", t(`leave.${status}`), () => this.#cancel())),
      !this.#inList && h("dl", null, this.#facts()),
    ]);
  }

  focus() {
    this.#body.querySelector("h2").focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }
}
