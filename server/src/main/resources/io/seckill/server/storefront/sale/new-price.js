// Asks whether to buy at a price other than the one that was shown.
import { confirmed } from "../core/dialog.js";
import { money, words } from "../core/text.js";

const t = words({
  newPrice: ["The price has changed", "价格已变动"],
  priceNow: ["It is now {now}. It was {before}.", "现价 {now}，原为 {before}。"],
  buyAt: ["Buy at {now}", "按 {now} 购买"],
});

/**
 * @param {Sale} sale
 * @param {number} shownMinor
 */
export function acceptsNewPrice({ priceMinor, currency }, shownMinor) {
  const amounts = { now: money(priceMinor, currency), before: money(shownMinor, currency) };
  return confirmed(t("newPrice"), t("priceNow", amounts), t("buyAt", amounts));
}
