// The parts of the sale page that only show something.
import { h, icon } from "./dom.js";
import { isDraw, prices, timing } from "./offer.js";
import { dateAndTime, duration, period, t } from "./text.js";

export function band(sale, phase) {
  const clock = {
    scheduled: [t("startsIn"), sale.startsAt],
    open: [t(isDraw(sale) ? "entriesCloseIn" : "endsIn"), sale.endsAt],
    sold_out: [t("endsIn"), sale.endsAt],
  }[phase] ?? [t(`phase.${phase}`)];
  return h("div.band", { "data-phase": phase }, prices(sale), timing(...clock));
}

/** On the shopper's own wall clock, and on the sale's where that differs. */
function opening(sale) {
  const here = dateAndTime(sale.startsAt);
  const hours = period(sale.startsAt, sale.endsAt);
  try {
    if (dateAndTime(sale.startsAt, { timeZone: sale.zone }) === here) return hours;
    return hours + t("inZone", { time: dateAndTime(sale.startsAt, { timeZone: sale.zone, timeZoneName: "short" }) });
  } catch {
    // An older browser does not know a newer zone.
    return hours;
  }
}

export function terms(sale) {
  return h("ul.terms", null, [
    opening(sale),
    t("perShopper", { count: sale.maxQuantity }),
    sale.paymentWindowSeconds && t("payWithin", { time: duration(sale.paymentWindowSeconds) }),
    sale.waitlistEndsAt && t("waitlistUntil", { time: dateAndTime(sale.waitlistEndsAt) }),
    sale.requiresAddress && t("needsAddress"),
  ].filter(Boolean).map((term) => h("li", null, icon("check"), term)));
}

export function story(sale) {
  return [
    sale.description && h("section.panel.stack", null, h("h2", null, t("about")), h("p.description", null, sale.description)),
    isDraw(sale) && h("section.panel.stack", null,
      h("h2", null, t("drawTitle")),
      h("p", null, t("drawRules")),
      h("dl.proof", null,
        h("dt", null, t("seedHash")), h("dd", null, h("code", null, sale.seedHash)),
        sale.outsideSource && [h("dt", null, t("outsideSource")), h("dd", null, sale.outsideSource)]),
      h("p", null, h("a.link", { href: `/api/sales/${sale.id}/draw` }, t("drawData")))),
  ];
}
