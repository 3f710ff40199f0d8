// Where the shop delivers and for how much, before anything is bought. The server does the sums.
import { everyTick } from "../core/clock.js";
import { ask } from "../core/dialog.js";
import { fill, h, rows } from "../core/dom.js";
import { form } from "../core/form.js";
import { nullIf, send } from "../core/http.js";
import { call } from "../core/session.js";
import { money } from "../core/text.js";
import { countryName, placeFields, readZones, within } from "./address.js";
import { t } from "./words.js";

/** @typedef {{ goodsMinor: number, currency: string }} Basket */

/**
 * @param {Basket} basket
 * @param {Record<string, string | null>} address
 * @returns {Promise<{ shippingMinor: number, taxMinor: number, totalMinor: number }>}
 */
function charges({ goodsMinor, currency }, { country, region, postalCode }) {
  const given = Object.entries({ goodsMinor: `${goodsMinor}`, currency, country, region, postalCode }).filter(([, value]) => value);
  return send("GET", `/api/delivery-charges?${new URLSearchParams(/** @type {string[][]} */ (given))}`);
}

/**
 * @param {DeliveryZone} zone
 * @param {string} currency
 */
function feeIn({ delivers, fees }, currency) {
  const fee = fees.find((each) => each.currency === currency);
  if (!delivers || (fees.length > 0 && !fee)) return t("none");
  if (!fee?.feeMinor) return t("free");
  const amount = money(fee.feeMinor, currency);
  return fee.freeAboveMinor === null ? amount : t("freeAbove", { fee: amount, above: money(fee.freeAboveMinor, currency) });
}

/** @param {Basket} basket */
export async function askWhere(basket) {
  const zones = await readZones();
  if (zones.length === 0) return ask(t("estimate"), () => h("p", null, t("everywhere")));
  const shown = (/** @type {number} */ minor) => money(minor, basket.currency);
  const result = h("div", { role: "status" });
  const place = placeFields({}, () => fill(result));
  return ask(t("estimate"), () => [
    h("dl.facts", null, rows(zones.map((zone) => [zone.name, feeIn(zone, basket.currency)]))),
    form([place.country, h("div.pair", null, place.region, place.postalCode)], t("check"), async (values) => {
      fill(result);
      const { shippingMinor, taxMinor, totalMinor } = await charges(basket, within("address", values));
      fill(result, h("dl.facts", null, rows([
        [t("goods"), shown(basket.goodsMinor)],
        [t("fee"), shippingMinor ? shown(shippingMinor) : t("free")],
        [t("tax"), taxMinor && shown(taxMinor)],
        [t("total"), h("b", null, shown(totalMinor))],
      ])));
    }),
    result,
  ]);
}

/**
 * Keeps a line current that says what the chosen basket comes to at the shopper's own address.
 * @param {Element} holder
 * @param {() => Basket} basket
 */
export async function showForSavedAddress(holder, basket) {
  if ((await readZones()).length === 0) return;
  const { address } = await call("GET", "/api/delivery-details");
  if (!address) return;
  const place = address.city || countryName(address.country);
  let priced = "";
  everyTick(async () => {
    const wanted = basket();
    const key = JSON.stringify(wanted);
    if (key === priced || holder.hasAttribute("hidden")) return;
    priced = key;
    fill(holder);
    const cost = await charges(wanted, address).catch(nullIf("no_delivery")).catch(console.warn);
    if (key !== priced || cost === undefined) return;
    fill(holder, cost
      ? h("p.hint", null, t("toYou", { place, total: money(cost.totalMinor, wanted.currency) }))
      : h("p.notice", null, t("notToYou", { place })));
  });
}
