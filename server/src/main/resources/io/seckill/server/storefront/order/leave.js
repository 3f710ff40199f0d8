// Cancels an order, an entry or a place, once the shopper has been told what follows.
import { confirmed } from "../core/dialog.js";
import { call } from "../core/session.js";
import { words } from "../core/text.js";
import { t } from "./words.js";

const consequence = words({
  cancelNote: ["The item goes to someone else, and you may not get it again.", "取消后商品将让给其他顾客，可能无法再次抢到。"],
  leaveDrawNote: ["Your entry will not be drawn.", "退出后，您的报名将不参与抽签。"],
  leaveListNote: ["You will lose your place.", "退出后，您的候补位置将不再保留。"],
});

/**
 * @param {string} path The order's.
 * @param {Order["status"]} status As it was shown. The server acts on no other: a place may become an order meanwhile.
 * @param {"cancel" | "leaveDraw" | "leaveList"} action
 */
export async function leave(path, status, action) {
  if (await confirmed(t(action), consequence(`${action}Note`))) await call("POST", `${path}/cancel?status=${status}`, { repeatable: true });
}
