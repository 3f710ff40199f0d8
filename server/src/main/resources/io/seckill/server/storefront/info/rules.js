// How a draw or a fair start works, for the sale's page.
import { h } from "../core/dom.js";
import { words } from "../core/text.js";

const t = words({
  drawTitle: ["How the draw works", "抽签规则"],
  drawRules: ["Enter at any time before the close: being early makes no difference. The best ranks get an order to pay, and the rest wait in rank order for units that come back.", "截止前任何时间报名，机会完全相同。名次靠前者获得订单，其余按名次候补退回的库存。"],
  fairTitle: ["How the fair start works", "公平开抢规则"],
  fairRules: ["At the start, everyone in the lobby is drawn into a line, and latecomers join its end. When your turn comes you have {seconds} seconds to claim it, so keep this page open. A turn that is not claimed passes on.", "开抢时，候场区的所有人随机排序，之后到达的顾客排在队尾。轮到您时需在 {seconds} 秒内认领，请保持页面打开。未认领的名额将让给下一位。"],
  proof: ["See the draw's proof", "查看抽签验证信息"],
});

/** @param {Sale} sale */
export function rules({ id, claimSeconds }) {
  return h("section.panel.stack", null,
    h("h2", null, t(claimSeconds ? "fairTitle" : "drawTitle")),
    h("p", null, claimSeconds ? t("fairRules", { seconds: claimSeconds }) : t("drawRules")),
    h("p", null, h("a.link", { href: `/draw.html?id=${id}` }, t("proof"))));
}
