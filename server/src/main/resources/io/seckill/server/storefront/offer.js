// How a sale is shown, on its own page and in the list.
import { countdown, now, passed } from "./clock.js";
import { h, icon } from "./dom.js";
import { money, t } from "./text.js";

// Spreads the crowd's first clicks a little.
const OPENING_JITTER_MILLIS = Math.random() * 300;

export const isDraw = (sale) => sale.allocation === "draw";

export const saleAddress = (saleId) => `/sale.html?id=${encodeURIComponent(saleId)}`;

/** The state that was last read, moved on by the clock. */
export function phaseOf(sale) {
  if (sale.state === "ended") return "ended";
  if (passed(sale.endsAt)) return isDraw(sale) ? "drawing" : "ended";
  const opened = now() >= Date.parse(sale.startsAt) + OPENING_JITTER_MILLIS;
  return sale.state === "scheduled" && opened ? "open" : sale.state;
}

export function picture(sale, loading) {
  const saving = Math.floor(100 - (100 * sale.priceMinor) / sale.listPriceMinor);
  return h("div.picture", null,
    sale.pictureUrl ? h("img", { loading, src: sale.pictureUrl, alt: "" }) : icon("box"),
    saving > 0 && h("span.saving", null, t("saving", { percent: saving })));
}

export function prices(sale) {
  return h("p.price", null,
    h("strong", null, money(sale.priceMinor, sale.currency)),
    sale.listPriceMinor > sale.priceMinor &&
      h("s", null, h("span.unseen", null, t("usually")), money(sale.listPriceMinor, sale.currency)));
}

export function stockBar(sale, phase) {
  if (phase === "ended") return null;
  if (isDraw(sale) || phase === "scheduled") {
    return h("div.stock", null, t(isDraw(sale) ? "unitsToDraw" : "unitsOffered", { count: sale.stock }));
  }
  const taken = sale.stock - sale.remaining;
  const percent = sale.remaining === 0 ? 100 : Math.floor((100 * taken) / sale.stock);
  return h("div.stock", null,
    h("progress", { max: 100, value: percent, "aria-hidden": "true" }),
    h("p", null,
      h("b", null, sale.remaining === 0 ? t("phase.sold_out") : t("left", { count: sale.remaining })),
      h("span", null, t("claimed", { percent }))));
}

export function timing(label, until) {
  return h("div.timing", null, h("span", null, label), until && countdown(until));
}
