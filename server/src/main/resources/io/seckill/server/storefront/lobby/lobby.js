// A fair start's part of the sale page. While it waits it reads only the line's public status, which a cache can answer.
import { everyTick, now, passed, stopReadingClock } from "../core/clock.js";
import { confirmed } from "../core/dialog.js";
import { alertLine, announce, fill, find, h, redraw, setText } from "../core/dom.js";
import { jittered, read } from "../core/http.js";
import { call, keepFresh, signedIn } from "../core/session.js";
import { setTitle } from "../core/shell.js";
import { randomText, remember } from "../core/storage.js";
import { explain, say } from "../core/text.js";
import { orderPath } from "../order/card.js";
import { STATES } from "../order/states.js";
import { MyOrders } from "../sale/my-orders.js";
import { hush, keepAwake, listenForTouch, ring, switchOnAlerts } from "./attention.js";
import { Line } from "./line.js";
import { introduction, placeCard, viewOf } from "./place-card.js";
import { Place } from "./place.js";
import { isBeforeStart, isPlace, LINE_STATES, saleStateIn, withLine } from "./states.js";
import { t } from "./words.js";

const NEAR_MILLIS = 1000;
const FAR_MILLIS = 5000;
const CLOSED_MILLIS = 60_000;

/** So many holds are read at the usual pace. More are read less often. */
const HOLDS_AT_FULL_PACE = 2000;

/** Written to tell the browser's other tabs that the place has changed. */
const SIGNAL = "lobby";

/** @typedef {{ sales(): Sale[], chosen(): Sale, replace(sales: Sale[]): unknown, choose(saleId: string, quantity: number): unknown }} SalePage */

export class Lobby extends MyOrders {
  #page;
  #line;
  #card = h("div.result");
  #introduction = h("div.picker.stack");
  #fault = alertLine();
  #trouble = h("p.notice", { role: "status" });

  /** @type {Place | null} */
  #place = null;

  /** @type {import("../order/states.js").State | undefined} The place's, as last told to the shopper. */
  #told;

  #acting = false;
  #asking = false;

  /** Counts changes to the place, so that a slow answer cannot undo a later one. */
  #changes = 0;

  /** When a page without a place looks for one made elsewhere. */
  #lookAt = Infinity;

  panel = [this.#introduction, this.#card, this.#fault, this.#trouble];

  /**
   * @param {SalePage} page
   * @param {string} address
   * @param {SizeLine[]} sizes
   */
  constructor(page, address, sizes) {
    super();
    this.#page = page;
    this.#line = new Line(address, sizes, () => this.#step());
  }

  /** Takes the place of all the polling of an ordinary sale page. */
  watch() {
    stopReadingClock();
    listenForTouch();
    everyTick(() => this.#draw());
    document.addEventListener("visibilitychange", () => {
      keepAwake(Boolean(this.#told?.tone));
      if (document.hidden) return;
      if (this.#place) this.#place.shopperReturned();
      else if (this.#lookAt === Infinity) this.#lookAt = now() + Math.random() * this.#line.crowdMillis;
      this.#line.readAfter(0);
    });
    addEventListener("storage", ({ key }) => key === `seckill.${SIGNAL}` && this.#ask());
    return this.#step();
  }

  async #step() {
    await this.#place?.follow();
    this.#draw();
    if (now() >= this.#dueAt) this.#ask();
    if (this.#place || !document.hidden) this.#line.readAfter(this.#pause());
  }

  get #dueAt() {
    return this.#asking || !signedIn() ? Infinity : (this.#place?.askAt ?? this.#lookAt);
  }

  #pause() {
    const size = this.#place?.size ?? this.#line.of(this.#page.chosen().id) ?? this.#line.sizes[0];
    const far = Math.max(NEAR_MILLIS, Math.min(FAR_MILLIS, 100 * (this.#page.chosen().claimSeconds ?? Infinity)));
    const near = size.stage !== "sold_out" && (this.#place?.ahead ?? 0) <= size.left + size.held;
    const usual = isBeforeStart(size) ? Math.min(far, Date.parse(size.startsAt) - now() + NEAR_MILLIS / 2)
      : size.stage === "closed" ? CLOSED_MILLIS
      : near ? NEAR_MILLIS : far;
    return Math.min(jittered(usual), this.#dueAt - now());
  }

  /** The only request that a waiting page sends as the shopper. */
  async #ask() {
    if (!signedIn()) return;
    const [place, changes] = [this.#place, this.#changes];
    if (place?.state === LINE_STATES.claimed) return void this.#handOver(place.order);
    this.#asking = true;
    this.#lookAt = Infinity;
    try {
      await keepFresh();
      /** @type {Order | null} */
      const order = place && (await call("GET", `${orderPath(place.order)}?wait=10`));
      if (changes !== this.#changes) return;
      // An entry that was changed elsewhere is cancelled, and has a successor.
      if (!order || order.status === "cancelled") await this.look(this.#page.chosen());
      if (order && this.#place === place) this.show(order);
    } catch (error) {
      if (error.code === "unauthenticated") setText(this.#fault, explain(error));
      place?.heard();
    } finally {
      this.#asking = false;
      this.#step();
    }
  }

  /**
   * @param {Order} order
   * @param {boolean} [returned]
   * @returns {any} What can be given the focus: an order's card, or else this.
   */
  show(order, returned) {
    const place = this.#place;
    const same = place?.order.orderId === order.orderId;
    if (!isPlace(order) || !this.#line.of(order.saleId)) {
      // The entries and the missed turns that came before a place are no news.
      return place && !same && ["cancelled", "expired"].includes(order.status) ? this : this.#handOver(order, returned);
    }
    this.#changes++;
    if (!same) {
      for (const [saleId, card] of this.cards) if (!card.state.tone) this.cards.delete(saleId);
      fill(this.element, [...this.cards.values()].map((card) => card.element));
      this.#place = new Place(order, this.#line, this.#page.chosen().claimSeconds ?? 0);
      this.#page.choose(order.saleId, order.quantity);
    }
    if ("latePlace" in order) this.#place?.heard(order);
    else remember(SIGNAL, randomText());
    this.#step();
    this.#draw();
    return this;
  }

  /**
   * From here on it is an order like any other.
   * @param {Order} order
   * @param {boolean} [returned]
   */
  #handOver(order, returned) {
    const focused = this.#card.contains(document.activeElement);
    const own = this.#place?.order.orderId === order.orderId;
    if (own) [this.#place, this.#changes] = [null, this.#changes + 1];
    const card = super.show(order, returned);
    card.slowness = Math.max(1, this.#line.sum((size) => size.held) / HOLDS_AT_FULL_PACE);
    this.#draw();
    if (own) announce(`${say(card.state.title)}. ${say(card.state.note)}`);
    if (own && order.missedTurn) setTitle(`${say(card.state.title)} · ${order.name}`);
    if (focused) card.focus();
    return card;
  }

  focus() {
    find("h2", this.#card)?.focus({ preventScroll: true });
    this.#card.scrollIntoView({ block: "nearest" });
  }

  /** Whether the page's button changes an entry rather than makes one. */
  get hasEntry() {
    return this.#place?.state === LINE_STATES.in_lobby;
  }

  /** @param {string} saleId */
  allowance(saleId) {
    return this.hasEntry ? null : this.#place ? /** @type {Allowance} */ ({ quantity: 0, obstacle: "has_order" }) : super.allowance(saleId);
  }

  /**
   * What the page's button stands for.
   * @param {import("../order/states.js").State} usual
   * @param {Sale} sale
   * @param {number} quantity
   */
  saleState(usual, sale, quantity) {
    const order = this.hasEntry && this.#place?.order;
    const size = this.#line.of(sale.id);
    if (!order || usual === STATES.sale_paused) return size ? saleStateIn(usual, size) : usual;
    return order.saleId === sale.id && order.quantity === quantity ? LINE_STATES.sale_entered : LINE_STATES.sale_changing;
  }

  /**
   * @param {string} saleId
   * @param {number} quantity
   * @returns {Promise<Order>}
   */
  async changeEntry(saleId, quantity) {
    const { order } = /** @type {Place} */ (this.#place);
    try {
      return await call("PUT", `${orderPath(order)}/entry`, { body: { saleId, quantity } });
    } catch (error) {
      this.#ask();
      throw error;
    } finally {
      remember(SIGNAL, randomText());
    }
  }

  /**
   * Whether a refusal came of a place that was taken on another device, which is then shown.
   * @param {{ code?: string }} error
   */
  async findsPlaceBehind(error) {
    if (error.code !== "limit_reached" || this.#place) return false;
    await this.#ask();
    return this.#place !== null;
  }

  /**
   * One at a time. If it fails the order is read again, so that the page says what is true.
   * @param {(place: Place) => Promise<unknown>} action
   */
  async #act(action) {
    const place = this.#place;
    if (this.#acting || !place) return;
    this.#acting = true;
    setText(this.#fault, "");
    try {
      await action(place);
      remember(SIGNAL, randomText());
    } catch (error) {
      await this.#ask();
      if (this.#place === place) setText(this.#fault, explain(error));
    }
    this.#acting = false;
    this.#step();
  }

  /** @type {import("./place-card.js").Commands} */
  #commands = {
    claim: () => this.#act(async (place) => {
      await keepFresh();
      const order = await call("POST", `${orderPath(place.order)}/claim`, { repeatable: true });
      this.#changes++;
      if (order.status === "held") place.heard(order);
      else this.show(order);
    }),
    leave: (way) => this.#act(async ({ order }) => {
      if (!(await confirmed(t(way), t(`${way}Note`)))) return;
      // The server acts only on the status that was shown: a place may become a turn meanwhile.
      const shown = { leaveLobby: "entered", leaveLine: "waitlisted", decline: "held" }[way];
      this.show(await call("POST", `${orderPath(order)}/cancel?status=${shown}`, { repeatable: true }));
    }),
    alertMe: switchOnAlerts,
  };

  #draw() {
    const [line, place] = [this.#line, this.#place];
    this.#page.replace(this.#page.sales().map((sale) => {
      const size = line.of(sale.id);
      return size ? withLine(sale, size) : sale;
    }));
    const chosen = this.#page.chosen();
    const size = !place && this.allowance(chosen.id)?.quantity !== 0 && line.of(chosen.id);
    const view = place && viewOf(place, this.#page.sales().find(({ id }) => id === place.order.saleId) ?? chosen);
    redraw(this.#introduction, size && [size, passed(size.lobbyOpensAt), isBeforeStart(size)], () => size && introduction(size));
    redraw(this.#card, view, () => view && placeCard(view, this.#commands));
    for (const each of this.#card.querySelectorAll("button")) each.ariaDisabled = `${this.#acting}`;
    setText(this.#trouble, line.stale && place ? t("stale") : "");
    const news = view && (view.standing && view.standing.ahead > 0 ? t("titleAhead", { count: view.standing.ahead }) : say(view.state.title));
    // Setting even the same title keeps a background tab from resting.
    if (news && !document.title.startsWith(`${news} · `)) setTitle(`${news} · ${chosen.name}`);
    if (view?.state !== this.#told) this.#tell(view?.state, chosen.name);
  }

  /**
   * @param {import("../order/states.js").State | undefined} state
   * @param {string} name
   */
  #tell(state, name) {
    this.#told = state;
    keepAwake(Boolean(state?.tone));
    hush();
    if (!state) return setTitle(name);
    announce(`${say(state.title)}. ${say(state.note)}`);
    if (state !== LINE_STATES.yours) return;
    ring(`${say(state.title)} · ${name}`, t("claimNow"));
    this.focus();
  }
}

/** @param {SalePage} page */
export async function openLobby(page) {
  // Every size gives the same status, and one address is one entry in a cache.
  const address = `/api/sales/${page.sales()[0].id}/line`;
  return new Lobby(page, address, (await read(address)).sizes);
}
