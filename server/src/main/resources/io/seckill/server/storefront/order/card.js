// One order: where it stands, kept current, and what the shopper can do with it.
import { now, passed, timing } from "../core/clock.js";
import { alertLine, announce, button, find, h, icon, redraw, setText } from "../core/dom.js";
import { rest } from "../core/http.js";
import { call } from "../core/session.js";
import { explain, money, say } from "../core/text.js";
import { deliverTo, facts, smallPrint } from "./facts.js";
import { allows, orderState, STATES } from "./states.js";
import { t } from "./words.js";

const WAIT_SECONDS = 25;
const SHORTEST_POLL_MILLIS = 1000;
const RETRY_MILLIS = 4000;

/** An order that has ended is read again when the shopper comes back to the tab, since a late payment may follow it. */
const IDLE_MILLIS = 600_000;

const WITHOUT_MONEY = ["queued", "entered", "waitlisted", "rejected"];

/** @param {{ saleId: string, orderId: string }} order */
export const orderPath = ({ saleId, orderId }) => `/api/sales/${saleId}/orders/${encodeURIComponent(orderId)}`;

/** @param {import("./states.js").State} state */
export function heading(state) {
  return h("header", null,
    h("span.mark", null, state.tone === "working" ? h("span.spinner") : icon(state.tone === "good" ? "check" : state.tone ? "clock" : "close")),
    h("div", null, h("h2", { tabindex: -1, "data-key": "title" }, say(state.title)), h("p", null, say(state.note))));
}

export class OrderCard {
  #body = h("div.order");
  #fault = alertLine();
  #turn = 0;
  #acting = false;
  #changed;

  /** @type {import("./states.js").Seen} */
  #seen;

  /** @type {OrderDelivery | undefined} */
  #delivery;

  /** Stretches the pauses between reads. */
  slowness = 1;

  element = h("article.stack", null, this.#body, this.#fault);

  /**
   * Shows the order as given. `refresh` reads the rest, and keeps it current for as long as it is on the page.
   * @param {Order} order
   * @param {() => void} changed Hears of each new status.
   */
  constructor(order, changed = () => {}, returned = false) {
    this.#changed = changed;
    this.#seen = { returned };
    this.order = order;
    this.path = orderPath(order);
    this.state = orderState(order, this.#seen);
    this.#show(order);
    // The browser's way back from paying may show the page as it was left.
    addEventListener("pageshow", ({ persisted }) => persisted && this.order.status === "held" && this.refresh("check"));
  }

  /**
   * Each read takes a turn, so a slow answer cannot undo a later one.
   * @param {"order" | "all" | "check"} depth With `check`, the provider is asked too.
   */
  async refresh(depth = "all") {
    const turn = ++this.#turn;
    let next = /** @type {typeof depth} */ ("order");
    let pause = RETRY_MILLIS;
    try {
      const { order, payment, delivery } = await this.#read(depth, turn);
      if (turn !== this.#turn) return;
      this.#seen.payment = payment;
      this.#delivery = delivery;
      this.#show(order);
      const untilLapse = order.expiresAt && !passed(order.expiresAt) ? Date.parse(order.expiresAt) - now() + SHORTEST_POLL_MILLIS : Infinity;
      pause = Math.min(this.slowness * Math.min((this.state.pollSeconds ?? Infinity) * 1000, IDLE_MILLIS), untilLapse);
    } catch (error) {
      if (error.status < 500) return setText(this.#fault, explain(error));
      next = depth;
    }
    if (this.state.pollSeconds || location.pathname === "/sale.html") {
      rest(pause).then(() => void (turn === this.#turn && this.element.isConnected && this.refresh(next)));
    }
  }

  /**
   * @param {"order" | "all" | "check"} depth
   * @param {number} turn
   */
  async #read(depth, turn) {
    const patient = { patient: true, repeatable: true, waitSeconds: WAIT_SECONDS };
    const checked = depth === "check" && (await call("POST", `${this.path}/payment/check`, patient));
    /** @type {Order} */
    const order = await call("GET", `${this.path}?wait=${WAIT_SECONDS}`, patient);
    if (WITHOUT_MONEY.includes(order.status)) return { order };
    // A hold that nobody has begun to pay is what most pages show, so it costs one read and not three.
    const unchanged = depth === "order" && JSON.stringify(order) === JSON.stringify(this.order);
    const idle = unchanged && this.state === STATES.held && !(order.expiresAt && passed(order.expiresAt));
    if (order.status !== this.order.status && turn === this.#turn) {
      // The news does not wait for the details.
      this.#seen.payment = undefined;
      this.#show(order);
    }
    const [payment, delivery] = await Promise.all([
      checked || (idle && this.#seen.payment?.obstacle !== "household_limit" && this.#seen.payment) || call("GET", `${this.path}/payment`, patient),
      order.status === "held" && ((unchanged && this.#delivery) || call("GET", `${this.path}/delivery`, patient)),
    ]);
    return { order, payment, delivery: delivery || undefined };
  }

  /** @param {Order} order */
  #show(order) {
    const [before, stateBefore] = [this.order, this.state];
    this.#seen.waited ||= order.status === "waitlisted";
    this.order = order;
    this.state = orderState(order, this.#seen);
    this.#draw();
    // So that the click on Pay waits for no download.
    if (allows(this.state, "pay")) import("../pay/pay.js").catch(console.warn);
    if (this.state !== stateBefore) announce(`${say(this.state.title)}. ${say(this.state.note)}`);
    if (order.status === before.status) return;
    setText(this.#fault, "");
    this.#changed();
    if (this.element.contains(document.activeElement)) this.focus();
  }

  /** Its draw takes no more entries. */
  closeEntries() {
    this.#seen.closed = true;
    this.#show(this.order);
  }

  /**
   * One at a time. Whatever came of it, the order is read again, so that the page says what is true.
   * @param {() => Promise<unknown>} action
   */
  async act(action) {
    if (this.#acting) return;
    const { status } = this.order;
    this.#acting = true;
    setText(this.#fault, "");
    this.#draw();
    const error = await action().then(() => null, (thrown) => thrown);
    await this.refresh();
    this.#acting = false;
    this.#draw();
    if (error && this.order.status === status) setText(this.#fault, explain(error));
  }

  /** @param {"cancel" | "leaveDraw" | "leaveList"} action */
  async #leave(action) {
    const { status } = this.order;
    await (await import("./leave.js")).leave(this.path, status, action);
  }

  /**
   * @param {string} selector
   * @param {string} label
   * @param {() => Promise<unknown>} action
   */
  #button(selector, label, action) {
    return button(selector, label, () => this.act(action), { "data-key": label });
  }

  #actions() {
    const { payment } = this.#seen;
    const obstacle = allows(this.state, "address") && payment?.obstacle;
    return h("div.actions", null,
      obstacle && this.#button("button.button", t(obstacle === "address_required" ? "addAddress" : "otherAddress"), () => this.#chooseAddress()),
      !obstacle && allows(this.state, "pay") && payment?.methods.map((method) =>
        this.#button("button.button", t(`pay.${method}`, { amount: money(payment.totalMinor, this.order.currency) }), async () =>
          (await import("../pay/pay.js")).pay(this, method, payment.totalMinor))),
      /** @type {const} */ (["cancel", "leaveDraw", "leaveList"]).map((action) =>
        allows(this.state, action) && this.#button("button.button.plain", t(action), () => this.#leave(action))));
  }

  async #chooseAddress() {
    await (await import("../delivery/book.js")).chooseAddress(this.path, this.#delivery?.details ?? {});
  }

  #draw() {
    const { order, state } = this;
    const { payment } = this.#seen;
    const payBy = allows(state, "address") && (payment ? payment.payBy : order.expiresAt);
    const address = allows(state, "address") && this.#delivery;
    this.#body.dataset.tone = state.tone ?? "";
    redraw(this.#body, [order, state, payment, address], () => [
      heading(state),
      payBy && timing(t("timeToPay"), payBy),
      facts(order, payment, address && deliverTo(address, payment, (label) => this.#button("button.link", label, () => this.#chooseAddress()))),
      this.#actions(),
      smallPrint(order),
    ]);
    for (const each of this.#body.querySelectorAll("button")) each.ariaDisabled = `${this.#acting}`;
  }

  focus() {
    find("h2", this.#body).focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }
}
