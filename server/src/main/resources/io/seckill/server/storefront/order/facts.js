// The rows that describe an order.
import { h, rows } from "../core/dom.js";
import { pageAddress, shop } from "../core/shell.js";
import { dateAndTime, explain, money } from "../core/text.js";
import { common } from "../core/words.js";
import { saleAddress } from "../sale/offer.js";
import { t } from "./words.js";

/** @param {DeliveryDetails} details */
export const addressLine = ({ address }) => [address?.recipient, address?.line1, address?.city].filter(Boolean).join(", ");

/**
 * @param {Order} order
 * @param {OrderPayment} [payment]
 */
function amounts(order, payment) {
  /** @param {number} [minor] */
  const shown = (minor) => minor && money(minor, order.currency);
  const total = payment?.totalMinor || order.amountMinor;
  return rows([
    [t("goods"), total !== order.amountMinor && shown(payment?.goodsMinor)],
    [t("delivery"), shown(payment?.deliveryMinor)],
    [t("tax"), !payment?.taxIncluded && shown(payment?.taxMinor)],
    // Delivery and tax are known only with the payment.
    [t(payment ? "total" : "goods"), order.quantity > 0 && h("b", null, money(total, order.currency))],
    [t("taxIncluded"), payment?.taxIncluded && shown(payment.taxMinor)],
    [t("comingBack"), shown(payment?.comingBackMinor)],
    [t("returned"), shown(payment?.refundedMinor)],
  ]);
}

/**
 * @param {OrderDelivery} delivery
 * @param {OrderPayment | undefined} payment
 * @param {(label: string) => Child} changer
 */
export function deliverTo({ details, changeable }, payment, changer) {
  const line = addressLine(details);
  if (!line && payment?.obstacle !== "household_limit") return changeable && !payment?.obstacle && changer(t("addAddress"));
  const fixedByPaying = payment?.methods.some((method) => method === "checkout" || method === "demo");
  return [
    `${line} `,
    changeable && !payment?.obstacle && changer(common("change")),
    payment?.obstacle
      ? h("small.fault", null, explain({ code: payment.obstacle }))
      : (!changeable || fixedByPaying) && h("small", null, t(changeable ? "checkAddress" : "error.address_fixed")),
  ];
}

/** @param {Order} order */
export function itemRow(order) {
  const item = [order.name, order.option].filter(Boolean).join(" · ");
  const linked = location.pathname === "/sale.html" ? item : h("a", { href: saleAddress(order.saleId) }, item);
  return rows([[t("item"), [linked, order.quantity > 1 && ` × ${order.quantity}`]]]);
}

/**
 * What is being paid for, which belongs above the buttons.
 * @param {Order} order
 * @param {OrderPayment | undefined} payment
 * @param {Child} address
 */
export function facts(order, payment, address) {
  return h("dl.facts", null,
    itemRow(order),
    amounts(order, payment),
    rows([
      [t("rank"), order.rank && t("place", { number: order.rank })],
      [t("position"), order.position && t("place", { number: order.position })],
      [t("deliverTo"), address],
      [t("tracking"), order.trackingNumber],
    ]));
}

/** @param {Order} order */
export function smallPrint({ orderId, createdAt }) {
  return h("p.print", null,
    h("span", null, `${t("orderNumber")} ${orderId}`),
    createdAt && h("span", null, `${t("placed")} ${dateAndTime(createdAt)}`),
    createdAt && shop.pages?.includes("terms") && h("a", { href: `${pageAddress("terms")}&at=${createdAt}` }, common("terms")));
}
