// The line's public status, kept current by a worker, and the pace that its crowd can afford.

const RETRY_MILLIS = 5000;

/** For each shopper in the crowd. Whatever its size, 250 pages a second then ask about their orders unprompted. */
const CROWD_MILLIS = 4;

/** For each open turn. */
const TURN_MILLIS = 2;

export class Line {
  #address;
  #heard;

  /** @type {Worker | undefined} */
  #worker;

  /** The last try to read it failed. */
  stale = false;

  /**
   * @param {string} address
   * @param {SizeLine[]} sizes As first read.
   * @param {() => unknown} heard Called after each try, also in a background tab.
   */
  constructor(address, sizes, heard) {
    this.#address = address;
    this.sizes = sizes;
    this.#heard = heard;
  }

  /** @param {string} saleId */
  of = (saleId) => this.sizes.find((size) => size.saleId === saleId);

  /** @param {(size: SizeLine) => number} figure */
  sum = (figure) => this.sizes.reduce((total, size) => total + figure(size), 0);

  /** The time over which the whole crowd spreads a request that no cache can answer. */
  get crowdMillis() {
    return CROWD_MILLIS * this.sum(({ counts }) => counts.lobby + counts.latecomers);
  }

  /** The same for those whose turn it is. */
  get turnMillis() {
    return TURN_MILLIS * this.sum(({ counts }) => counts.turns - counts.claims - counts.walkAways);
  }

  /**
   * In place of any read that is still to come.
   * @param {number} afterMillis
   */
  readAfter(afterMillis) {
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ address: this.#address, afterMillis });
  }

  #startWorker() {
    const worker = new Worker("./poll.worker.js");
    worker.onmessage = ({ data }) => this.#take(data?.sizes);
    worker.onerror = () => {
      this.#worker = undefined;
      setTimeout(() => this.#take(), RETRY_MILLIS);
    };
    return worker;
  }

  /** @param {SizeLine[]} [sizes] */
  #take(sizes) {
    this.stale = !sizes;
    // A size that has been taken off the list keeps its last status.
    this.sizes = sizes ? [...sizes, ...this.sizes.filter(({ saleId }) => !sizes.some((size) => size.saleId === saleId))] : this.sizes;
    this.#heard();
  }
}
