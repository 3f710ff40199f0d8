// How a sale is shown, on its own page and in the list.
import { h, icon } from "../core/dom.js";
import { money, say } from "../core/text.js";
import { isDraw, isToCome, STATES } from "../order/states.js";
import { t } from "./words.js";

/** @param {string} saleId */
export const saleAddress = (saleId) => `/sale.html?id=${encodeURIComponent(saleId)}`;

/**
 * What a path, an access code and a card in the list stand for: a sale, or all the sizes of a campaign.
 * @param {Sale} sale
 */
export const scopeOf = (sale) => (sale.campaignKind === "sizes" && sale.campaignId) || sale.id;

/**
 * @param {Sale} sale
 * @param {"lazy" | "eager"} loading
 */
export function picture(sale, loading) {
  const saving = Math.floor(100 - (100 * sale.priceMinor) / sale.listPriceMinor);
  const [src] = sale.pictureUrls;
  return h("div.picture", null,
    src ? h("img", { loading, src, alt: "" }) : icon("box"),
    saving > 0 && h("span.saving", null, t("saving", { percent: saving })));
}

/** @param {Sale} sale */
export function prices(sale) {
  return h("p.price", null,
    h("strong", null, money(sale.priceMinor, sale.currency)),
    sale.listPriceMinor > sale.priceMinor &&
      h("s", null, h("span.unseen", null, t("usually")), money(sale.listPriceMinor, sale.currency)));
}

/**
 * @param {Sale} sale
 * @param {Phase} phase
 */
export function stockBar(sale, phase) {
  if (phase === "ended") return null;
  if (isDraw(sale) || isToCome(phase)) {
    return h("div.stock", null, t(isDraw(sale) ? "unitsToDraw" : "unitsOffered", { count: sale.stock }));
  }
  const percent = sale.remaining === 0 ? 100 : Math.floor((100 * (sale.stock - sale.remaining)) / sale.stock);
  return h("div.stock", null,
    h("progress", { max: 100, value: percent, "aria-hidden": "true" }),
    h("p", null,
      h("b", null, sale.remaining === 0 ? say(STATES.sale_sold_out.title) : t("left", { count: sale.remaining })),
      h("span", null, t("claimed", { percent }))));
}
