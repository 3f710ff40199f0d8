// What a fair start adds to order/states.js.
import { passed } from "../core/clock.js";
import { STATES } from "../order/states.js";

/** @typedef {import("../order/states.js").State} State */

/** @satisfies {Record<string, State>} */
export const LINE_STATES = {
  sale_entered: {
    title: ["You are in the lobby", "已进入候场"],
    note: ["You are in the lobby.", "您已进入候场。"],
    actions: [],
  },
  sale_changing: {
    title: ["Change my entry", "修改我的选择"],
    note: ["Your entry stays as it is until you change it.", "确认修改前，原来的选择保持不变。"],
    actions: ["buy"],
  },
  sale_joining: {
    title: ["Join the end of the line", "排到队尾"],
    note: ["Units that come back go to the line.", "退回的库存按排队顺序分配。"],
    actions: ["buy"],
  },

  in_lobby: {
    title: ["You are in the lobby", "已进入候场"],
    note: ["You can change your choice until the start. Reloading or using another device keeps your place.", "开抢前可以修改您的选择。刷新页面或更换设备都不影响您的位置。"],
    actions: ["leaveDraw"], tone: "waiting",
  },
  being_drawn: {
    title: ["Drawing the line", "正在随机排序"],
    note: ["Your place will appear here in a moment.", "您的位置稍后会自动显示。"],
    actions: [], tone: "working",
  },
  in_line: {
    title: ["You are in line", "排队中"],
    note: ["Units that are not claimed or paid for pass down the line.", "未认领或未付款的商品会依次让给后面的顾客。"],
    actions: ["leaveList"], tone: "waiting",
  },
  line_paused: {
    title: ["The line is paused", "排队已暂停"],
    note: ["You keep your place. Turns go on when the shop resumes.", "您的位置保持不变，恢复后继续。"],
    actions: ["leaveList"], tone: "waiting",
  },
  checking: {
    title: ["Checking your place", "正在查询您的位置"],
    note: ["The result will appear here.", "结果会自动显示。"],
    actions: [], tone: "working",
  },
  yours: {
    title: ["It's yours", "轮到您了"],
    note: ["Claim it in time, and then you can pay.", "请在限时内认领，之后即可付款。"],
    actions: ["cancel"], tone: "good",
  },
  claimed: {
    title: ["Claimed", "已认领"],
    note: ["We are holding it for you. You can pay here in a moment.", "商品已为您保留，稍后即可在这里付款。"],
    actions: [], tone: "working",
  },
  nothing_left: {
    title: ["Nothing left to wait for", "已无库存可等"],
    note: ["Every unit has been paid for. Nothing was charged.", "商品已全部售出，未产生扣款。"],
    actions: ["leaveList"],
  },
  too_few_left: {
    title: ["Nothing left to wait for", "已无库存可等"],
    note: ["Fewer units are unsold than you asked for. You can leave the line and join it for fewer.", "剩余库存少于您选择的数量。您可以退出排队，减少数量后重新加入。"],
    actions: ["leaveList"],
  },
  line_closed: {
    title: ["The line has closed", "排队已结束"],
    note: ["Your turn did not come. Nothing was charged.", "没有轮到您，未产生扣款。"],
    actions: [],
  },
};

/** @param {SizeLine} line */
export const isBeforeStart = (line) => line.stage === "lobby" && !passed(line.startsAt);

/**
 * Whether the order is still a place in a lobby or a line, or a turn to claim.
 * @param {Order} order
 */
export const isPlace = ({ status, claimBy }) => ["queued", "entered", "waitlisted"].includes(status) || (status === "held" && Boolean(claimBy));

/**
 * The sale as its line shows it, so that a waiting page need not read the sale again.
 * @param {Sale} sale
 * @param {SizeLine} line
 * @returns {Sale}
 */
export function withLine(sale, line) {
  const { startsAt, endsAt, lobbyOpensAt, priceMinor, left, held } = line;
  return { ...sale, startsAt, endsAt, lobbyOpensAt, priceMinor, remaining: left, stock: Math.max(sale.stock, left + held), state: phaseOfLine(line) };
}

/**
 * @param {SizeLine} line
 * @returns {Phase}
 */
function phaseOfLine(line) {
  if (line.stage === "closed") return "ended";
  if (line.paused) return "paused";
  if (isBeforeStart(line)) return passed(line.lobbyOpensAt) ? "lobby" : "scheduled";
  if (line.stage === "lobby" || line.stage === "drawing") return "drawing";
  // While a unit may still come back it is not sold out, even if none is free.
  return line.stage === "serving" ? "open" : "sold_out";
}

/**
 * For the button of someone who has no place.
 * @param {State} usual
 * @param {SizeLine} line
 * @returns {State}
 */
export function saleStateIn(usual, line) {
  if (usual === STATES.sale_drawing) return LINE_STATES.being_drawn;
  if (usual !== STATES.sale_waitlist) return usual;
  return line.stage === "sold_out" ? LINE_STATES.nothing_left : LINE_STATES.sale_joining;
}
