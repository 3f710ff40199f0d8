// The shopper's one place: what the public line says of it, and when that is worth a request of its own.
import { now } from "../core/clock.js";
import { keepSeedHash, keyIsPromised, sha256 } from "./seed.js";
import { aheadOf, isReached } from "./standing.js";
import { isBeforeStart, LINE_STATES } from "./states.js";

const AGAIN_MILLIS = 1000;

/** How old the status may be when it arrives, through a node and a cache. */
const CACHED_MILLIS = 2000;

export class Place {
  #line;
  #claimMillis;

  /** @type {string | undefined} */
  #score;

  /** @type {string | null} The key that has been scored and checked. */
  #key = null;

  /** When the status last showed that the turn had not come. */
  #unreachedAt = now();

  #turnSpreadMillis = 0;

  /** When to read the order next. Mostly never. */
  askAt = Infinity;

  /** @type {boolean | null} Null while the seed cannot be checked. */
  seedHolds = null;

  /**
   * @param {Order} order
   * @param {import("./line.js").Line} line
   * @param {number} claimSeconds
   */
  constructor(order, line, claimSeconds) {
    this.order = order;
    this.#line = line;
    this.#claimMillis = 1000 * claimSeconds;
    if (!this.size.seed) keepSeedHash(order.saleId, order.seedHash ?? this.size.seedHash);
    // The buy call's answer does not say where in the line it is.
    if (order.status !== "entered" && !("latePlace" in order)) this.askAt = 0;
  }

  get size() {
    return /** @type {SizeLine} */ (this.#line.of(this.order.saleId));
  }

  get #entry() {
    return { ...this.order, score: this.#score };
  }

  get ahead() {
    return aheadOf(this.size, this.#entry);
  }

  /** The server's word if it has been asked, and until then the earliest that it can be. */
  get claimBy() {
    return this.order.claimBy ?? new Date(this.#unreachedAt - CACHED_MILLIS + this.#claimMillis).toISOString();
  }

  /** @returns {import("../order/states.js").State} */
  get state() {
    const { order, size } = this;
    if (order.status === "held") return order.claimBy ? LINE_STATES.yours : LINE_STATES.claimed;
    if (order.status === "queued") return LINE_STATES.checking;
    if (isReached(size, this.#entry)) {
      // After a long sleep the turn may have come and gone.
      return Date.parse(this.claimBy) - now() > this.#claimMillis / 2 ? LINE_STATES.yours : LINE_STATES.checking;
    }
    if (size.stage === "closed") return LINE_STATES.line_closed;
    if (isBeforeStart(size)) return LINE_STATES.in_lobby;
    if (!size.key) return size.paused ? LINE_STATES.line_paused : LINE_STATES.being_drawn;
    if (size.left + size.held < order.quantity) return size.stage === "sold_out" ? LINE_STATES.nothing_left : LINE_STATES.too_few_left;
    if (size.paused) return LINE_STATES.line_paused;
    return this.ahead === null ? LINE_STATES.checking : LINE_STATES.in_line;
  }

  /** Takes in the line's latest status. */
  async follow() {
    const { key } = this.size;
    if (key && key !== this.#key) {
      const inLobby = !this.order.latePlace && this.order.status !== "queued" && (this.order.status === "entered" || this.order.rank);
      const [hash, holds] = await Promise.all([sha256(`${key}\n${this.order.orderId}`), keyIsPromised(this.size)]);
      [this.#key, this.#score, this.seedHolds] = [key, (inLobby && hash?.slice(0, 16)) || undefined, holds];
      // Once, since another device may have changed the entry.
      if (this.order.status === "entered") this.askInDueCourse();
    }
    if (this.order.status === "held") return;
    if (isReached(this.size, this.#entry)) {
      if (!this.#turnSpreadMillis) this.#turnCame();
    } else if (!this.#line.stale) {
      this.#unreachedAt = now();
    }
  }

  #turnCame() {
    this.#turnSpreadMillis = Math.min(this.#line.turnMillis, this.#claimMillis / 4) || 1;
    this.askAt = now() + Math.random() * this.#turnSpreadMillis;
  }

  /** The shopper is back at the tab. A turn may have been claimed elsewhere, so its read does not wait for the deadline. */
  shopperReturned() {
    if (this.order.claimBy) this.askAt = Infinity;
    this.askInDueCourse();
  }

  /** At the crowd's pace, or at that of the turns once it has one. A moment that is already set stands. */
  askInDueCourse(afterMillis = 0) {
    if (this.askAt === Infinity) this.askAt = now() + afterMillis + Math.random() * (this.#turnSpreadMillis || this.#line.crowdMillis);
  }

  /**
   * Takes the server's word, or with none notes that asking has failed.
   * @param {Order} [order]
   */
  heard(order) {
    this.order = order ?? this.order;
    this.askAt = Infinity;
    const { status, claimBy } = this.order;
    if (status === "held" && !this.#turnSpreadMillis) {
      this.#turnCame();
      this.askAt = Infinity;
    }
    if (!order || status === "queued") this.askInDueCourse(AGAIN_MILLIS);
    else if (claimBy) this.askInDueCourse(AGAIN_MILLIS + Math.max(0, Date.parse(claimBy) - now()));
    else if (status === "held") this.askInDueCourse();
    else if (this.#turnSpreadMillis || (this.size.key && this.ahead === null)) this.askInDueCourse(AGAIN_MILLIS);
  }
}
