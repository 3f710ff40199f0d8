// The form for a delivery address and invoice details. Fields are named as the API names them in a refusal.
import { fill, find, h } from "../core/dom.js";
import { field, form, formText } from "../core/form.js";
import { send } from "../core/http.js";
import { locale } from "../core/text.js";
import countries from "./countries.js";
import { t } from "./words.js";

const WITHOUT_CITIES = ["AC", "CC", "CX", "GI", "HK", "MC", "MO", "NF", "NR", "PN", "SG", "TA", "VA"];

const names = new Intl.DisplayNames(locale, { type: "region" });

/** @param {string} code */
export const countryName = (code) => names.of(code) ?? code;

/** @returns {Promise<DeliveryZone[]>} */
export const readZones = async () => (await send("GET", "/api/delivery-zones")).items;

/**
 * @param {DeliveryDetails} details
 * @param {`${"address" | "invoice"}.${string}` & Parameters<typeof t>[0]} name
 * @param {string} autocomplete
 * @param {number} maxlength
 * @param {Attributes} [more]
 */
export function input(details, name, autocomplete, maxlength, more) {
  const [part, key] = /** @type {["address" | "invoice", string]} */ (name.split("."));
  return field(name, t(name), { value: details[part]?.[key], autocomplete, maxlength, ...more });
}

/**
 * The country, and the state with the spellings that the shop's zones know for it.
 * @param {DeliveryDetails} details
 * @param {(country: string) => void} changed
 */
export function placeFields(details, changed = () => {}) {
  const chosen = details.address?.country ?? new Intl.Locale(navigator.language).maximize().region;
  const options = countries
    .map((code) => h("option", { value: code, selected: code === chosen }, countryName(code)))
    .sort((a, b) => a.text.localeCompare(b.text, locale));
  const select = h("select", { name: "address.country", autocomplete: "country", required: true, onchange }, h("option"), options);
  const regions = h("datalist", { id: "regions" });
  const zones = readZones().catch(() => []);

  async function onchange() {
    changed(select.value);
    const areas = (await zones).flatMap((zone) => zone.areas).filter((area) => area.country === select.value);
    fill(regions, areas.flatMap((area) => area.regions).map((value) => h("option", { value })));
  }

  onchange();
  return {
    country: h("label.field", null, h("span", null, t("address.country")), select, regions),
    region: input(details, "address.region", "address-level1", 100, { required: false, list: regions.id }),
    postalCode: input(details, "address.postalCode", "postal-code", 20, { required: false }),
  };
}

/**
 * The values whose names begin with `part` and a dot, by the rest of their names.
 * @param {string} part
 * @param {Record<string, string>} values
 */
export function within(part, values) {
  return Object.fromEntries(Object.entries(values)
    .filter(([name]) => name.startsWith(`${part}.`))
    .map(([name, value]) => [name.slice(part.length + 1), value.trim()]));
}

/**
 * @param {DeliveryDetails} details
 * @param {(details: DeliveryDetails) => Promise<unknown>} save
 */
export function addressForm(details, save) {
  const optional = { required: false };
  const city = input(details, "address.city", "address-level2", 100);
  const place = placeFields(details, (country) => find("input", city).toggleAttribute("required", !WITHOUT_CITIES.includes(country)));
  const fields = [
    h("div.pair", null,
      input(details, "address.recipient", "name", 100, { autofocus: true }),
      input(details, "address.phone", "tel", 32, { type: "tel" })),
    place.country,
    h("div.pair", null, place.region, city),
    input(details, "address.line1", "address-line1", 200),
    h("div.pair", null, input(details, "address.line2", "address-line2", 200, optional), place.postalCode),
    h("details", { open: Boolean(details.invoice) },
      h("summary", null, t("invoice")),
      h("div.stack", null,
        input(details, "invoice.title", "organization", 200, optional),
        input(details, "invoice.taxNumber", "off", 40, optional),
        input(details, "invoice.email", "email", 254, { ...optional, type: "email" }))),
  ];
  return form(fields, formText("save"), (values) => {
    const invoice = within("invoice", values);
    return save({ address: within("address", values), invoice: Object.values(invoice).some(Boolean) ? invoice : null });
  });
}
