import { h } from "./dom.js";
import { field, form } from "./form.js";
import { countries } from "./iso.js";
import { locale, t } from "./text.js";

export const SAVED_DETAILS = "/api/delivery-details";

function countryField(chosen) {
  const names = new Intl.DisplayNames(locale, { type: "region" });
  const options = countries
    .map((code) => h("option", { value: code, selected: code === chosen }, names.of(code)))
    .sort((a, b) => a.text.localeCompare(b.text, locale));
  return h("label.field", null,
    h("span", null, t("label.address.country")),
    h("select", { name: "address.country", autocomplete: "country", required: true }, h("option"), options));
}

/** The values whose names begin with `part` and a dot, by the rest of their names. */
function within(part, values) {
  return Object.fromEntries(Object.entries(values)
    .filter(([name]) => name.startsWith(`${part}.`))
    .map(([name, value]) => [name.slice(part.length + 1), value.trim()]));
}

/** The delivery address and the invoice details. Fields are named as the API names them in a refusal. */
export function addressForm(details, save) {
  const input = (name, autocomplete, maxlength, more) => {
    const [part, key] = name.split(".");
    return field(name, { value: details[part]?.[key], autocomplete, maxlength, ...more });
  };
  const optional = { required: false };
  const fields = [
    h("div.pair", null, input("address.recipient", "name", 100), input("address.phone", "tel", 32, { type: "tel" })),
    countryField(details.address?.country ?? new Intl.Locale(navigator.language).maximize().region),
    h("div.pair", null, input("address.region", "address-level1", 100, optional), input("address.city", "address-level2", 100)),
    input("address.line1", "address-line1", 200),
    h("div.pair", null,
      input("address.line2", "address-line2", 200, optional),
      input("address.postalCode", "postal-code", 20, optional)),
    h("details", { open: Boolean(details.invoice) },
      h("summary", null, t("invoice")),
      h("div.stack", null,
        input("invoice.title", "organization", 200, optional),
        input("invoice.taxNumber", "off", 40, optional),
        input("invoice.email", "email", 254, { ...optional, type: "email" }))),
  ];
  return form(fields, t("save"), (values) => {
    const invoice = within("invoice", values);
    return save({ address: within("address", values), invoice: Object.values(invoice).some(Boolean) ? invoice : null });
  });
}
