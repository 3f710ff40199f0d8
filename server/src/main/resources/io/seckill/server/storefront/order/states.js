// Every state that a sale or an order can be seen in: what the shopper is told, and what they can do about it.
import { now, passed } from "../core/clock.js";

// Spreads the crowd's first clicks a little.
const OPENING_JITTER_MILLIS = Math.random() * 300;

/**
 * @typedef {object} State
 * @property {Wording} title
 * @property {Wording} note
 * @property {("buy" | "remind" | "pay" | "address" | "cancel" | "leaveDraw" | "leaveList" | "again")[]} actions
 *   `again` lets the sale be bought anew, if the shopper's allowance does.
 * @property {"good" | "waiting" | "working"} [tone]
 * @property {number} [pollSeconds] Where the state can change by itself.
 */

/** @satisfies {Record<string, State>} */
export const STATES = {
  sale_scheduled: {
    title: ["Coming soon", "即将开抢"],
    note: ["The sale has not started yet.", "活动尚未开始。"],
    actions: ["remind"], pollSeconds: 10,
  },
  sale_lobby: {
    title: ["Enter the lobby", "进入候场"],
    note: ["The lobby is open.", "候场已开始。"],
    actions: ["buy"], pollSeconds: 10,
  },
  sale_open: {
    title: ["Buy now", "立即抢购"],
    note: ["The sale is open.", "活动已开始。"],
    actions: ["buy"], pollSeconds: 1.5,
  },
  sale_entering: {
    title: ["Enter the draw", "报名抽签"],
    note: ["The draw is open.", "抽签报名已开始。"],
    actions: ["buy"], pollSeconds: 1.5,
  },
  sale_restricted: {
    title: ["By invitation", "受邀专享"],
    note: ["This sale needs an access code or an invitation.", "本次活动需要专享码或邀请。"],
    actions: [], pollSeconds: 10,
  },
  sale_waitlist: {
    title: ["Join the waitlist", "加入候补"],
    note: ["Units that come back go to the waitlist.", "退回的库存优先分配给候补。"],
    actions: ["buy"], pollSeconds: 1.5,
  },
  sale_sold_out: {
    title: ["Sold out", "已抢光"],
    note: ["Sold out. Unpaid orders come back on sale.", "已抢光。未付款的订单会重新放出。"],
    actions: [], pollSeconds: 1.5,
  },
  sale_paused: {
    title: ["Paused", "已暂停"],
    note: ["The sale is paused.", "活动已暂停。"],
    actions: [], pollSeconds: 2,
  },
  sale_drawing: {
    title: ["Drawing winners", "正在抽签"],
    note: ["Entries have closed.", "报名已截止。"],
    actions: [], pollSeconds: 2,
  },
  sale_ended: {
    title: ["Ended", "已结束"],
    note: ["The sale has ended.", "活动已结束。"],
    actions: [], pollSeconds: 60,
  },

  queued: {
    title: ["In the queue", "排队中"],
    note: ["Your place is safe. The result will appear here.", "已为您排队，结果会自动显示。"],
    actions: [], tone: "working", pollSeconds: 0.2,
  },
  entered: {
    title: ["You are in the draw", "报名成功"],
    note: ["Your rank will appear here after the entries close.", "报名截止后，这里会显示您的名次。"],
    actions: ["leaveDraw"], tone: "waiting", pollSeconds: 30,
  },
  being_drawn: {
    title: ["You are in the draw", "报名成功"],
    note: ["Entries have closed. The result will appear here.", "报名已截止，结果会自动显示。"],
    actions: [], tone: "waiting", pollSeconds: 30,
  },
  waitlisted: {
    title: ["On the waitlist", "候补中"],
    note: ["If a unit comes back for you, you can pay for it here.", "轮到您时，可在这里付款。"],
    actions: ["leaveList"], tone: "waiting", pollSeconds: 8,
  },
  held: {
    title: ["It's yours", "抢购成功"],
    note: ["We are holding it for you. Pay to complete your order.", "商品已为您保留，请完成付款。"],
    actions: ["pay", "address", "cancel"], tone: "good", pollSeconds: 4,
  },
  turn_came: {
    title: ["Your turn has come", "轮到您了"],
    note: ["We are holding it for you. Pay for it, or cancel to pass it on.", "商品已为您保留，请完成付款，或取消订单让给其他顾客。"],
    actions: ["pay", "address", "cancel"], tone: "good", pollSeconds: 4,
  },
  held_by_hand: {
    title: ["It's yours", "抢购成功"],
    note: ["We are holding it for you. The shop will tell you how to pay.", "商品已为您保留，商家会告知付款方式。"],
    actions: ["address", "cancel"], tone: "good", pollSeconds: 4,
  },
  not_paid: {
    title: ["Not paid yet", "尚未付款"],
    note: ["No payment has arrived. We are still holding it for you.", "尚未收到付款，商品仍为您保留。"],
    actions: ["pay", "address", "cancel"], tone: "waiting", pollSeconds: 2,
  },
  payment_queued: {
    title: ["In the queue to pay", "排队付款中"],
    note: ["Your place is safe, and your time to pay has stopped running.", "已为您排队，付款计时已暂停。"],
    actions: ["pay"], tone: "working", pollSeconds: 2,
  },
  confirming: {
    title: ["Confirming your payment", "正在确认付款"],
    note: ["The result will appear here. Please do not pay again.", "结果会自动显示，请勿重复付款。"],
    actions: [], tone: "working", pollSeconds: 2,
  },
  paid: {
    title: ["Paid", "已付款"],
    note: ["Thank you. Your order is complete.", "感谢购买，订单已完成。"],
    actions: [], tone: "good",
  },
  shipped: {
    title: ["Shipped", "已发货"],
    note: ["Your order is on its way.", "您的订单已发货。"],
    actions: [], tone: "good",
  },
  refunding: {
    title: ["Your money is coming back", "退款处理中"],
    note: ["Your payment is being returned.", "款项正在退回。"],
    actions: ["again"], tone: "waiting", pollSeconds: 60,
  },
  paid_late: {
    title: ["Your money is coming back", "退款处理中"],
    note: ["Your payment arrived after the order had ended, so it is being returned.", "付款到账时订单已关闭，款项正在退回。"],
    actions: ["again"], tone: "waiting", pollSeconds: 60,
  },
  refunded: {
    title: ["Refunded", "已退款"],
    note: ["Your payment has been returned.", "款项已退回。"],
    actions: ["again"],
  },
  cancelled: {
    title: ["Cancelled", "已取消"],
    note: ["This order was cancelled.", "订单已取消。"],
    actions: ["again"],
  },
  expired: {
    title: ["Expired", "已过期"],
    note: ["The time to pay ran out.", "付款超时，订单已关闭。"],
    actions: ["again"],
  },
  missed_turn: {
    title: ["You missed your turn", "您错过了认领"],
    note: ["It was not claimed in time.", "未及时认领，订单已关闭。"],
    actions: ["again"],
  },
  not_drawn: {
    title: ["Not drawn", "未中签"],
    note: ["Your entry was not drawn this time. Nothing was charged.", "本次未能中签，未产生扣款。"],
    actions: ["again"],
  },
  list_closed: {
    title: ["The waitlist has closed", "候补已结束"],
    note: ["No unit came back for you. Nothing was charged.", "没有轮到您，未产生扣款。"],
    actions: ["again"],
  },
  rejected_gate_lost: {
    title: ["Not successful", "下单未成功"],
    note: ["A fault on our side lost this order. Nothing was charged.", "系统故障导致订单丢失，未产生扣款。"],
    actions: ["again"],
  },
  rejected_no_stock: {
    title: ["Not successful", "下单未成功"],
    note: ["The stock ran out before your order was stored. Nothing was charged.", "订单保存前库存已售完，未产生扣款。"],
    actions: ["again"],
  },
  rejected_limit_reached: {
    title: ["Not successful", "下单未成功"],
    note: ["You have reached the limit per shopper. Nothing was charged.", "已达到限购数量，未产生扣款。"],
    actions: ["again"],
  },
  rejected_not_storable: {
    title: ["Not successful", "下单未成功"],
    note: ["We could not store this order. Nothing was charged.", "订单未能保存，未产生扣款。"],
    actions: ["again"],
  },
};

/**
 * @param {State} state
 * @param {State["actions"][number]} action
 */
export const allows = (state, action) => state.actions.includes(action);

/** @param {Sale} sale */
export const isDraw = (sale) => sale.allocation === "draw";

/** @param {Phase} phase */
export const isToCome = (phase) => phase === "scheduled" || phase === "lobby";

/** @param {Sale} sale */
export const isRestricted = (sale) => (sale.takesCode || sale.hasGuestList) && !(sale.publicAt && passed(sale.publicAt));

/**
 * The state that was last read, moved on by the clock.
 * @param {Sale} sale
 * @returns {Phase}
 */
export function phaseOf(sale) {
  if (sale.state === "ended") return "ended";
  if (passed(sale.endsAt)) return isDraw(sale) ? "drawing" : "ended";
  const opened = now() >= Date.parse(sale.startsAt) + OPENING_JITTER_MILLIS;
  return sale.state === "scheduled" && opened ? "open" : sale.state;
}

/**
 * As it is for a shopper who wants this many.
 * @param {Sale} sale
 * @returns {State}
 */
export function saleState(sale, quantity = 1, admitted = false) {
  const phase = phaseOf(sale);
  const waits = !isDraw(sale) && sale.waitlistEndsAt && sale.remaining < quantity;
  if (phase !== "open" && phase !== "lobby" && !(phase === "sold_out" && waits)) return STATES[`sale_${phase}`];
  if (isRestricted(sale) && !admitted) return STATES.sale_restricted;
  return STATES[phase === "lobby" ? "sale_lobby" : isDraw(sale) ? "sale_entering" : waits ? "sale_waitlist" : "sale_open"];
}

/**
 * @typedef {object} Seen What the page knows of an order besides its status.
 * @property {OrderPayment} [payment]
 * @property {boolean} [waited] It was seen on the waitlist.
 * @property {boolean} [returned] The shopper is back from paying.
 * @property {boolean} [closed] Its draw takes no more entries.
 */

/**
 * @param {Order} order
 * @param {Seen} seen
 * @returns {State}
 */
export function orderState(order, seen) {
  const { status } = order;
  const money = seen.payment?.state;
  if (status === "held") return STATES[heldState(seen)];
  if (money === "coming_back") return STATES[status === "paid" || status === "refunded" ? "refunding" : "paid_late"];
  if (money === "refunded") return STATES.refunded;
  if (status === "rejected") return STATES[`rejected_${order.reason ?? "gate_lost"}`];
  if (status === "entered" && seen.closed) return STATES.being_drawn;
  if (status === "paid" && typeof order.trackingNumber === "string") return STATES.shipped;
  if (status === "expired" && order.missedTurn) return STATES.missed_turn;
  if (status === "expired" && order.neverHeld) return STATES[order.rank ? "not_drawn" : "list_closed"];
  return STATES[status];
}

/** @param {Seen} seen */
function heldState({ payment, waited, returned }) {
  if (payment ? payment.state === "confirming" || payment.state === "paid" : returned) return "confirming";
  if (payment?.state === "queued") return "payment_queued";
  if (returned || payment?.provider) return "not_paid";
  if (waited) return "turn_came";
  return payment?.methods.length === 0 && !payment.obstacle ? "held_by_hand" : "held";
}
