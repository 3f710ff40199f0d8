// The shopper's address book: in their account, and when an order needs an address.
import { ask, confirmed } from "../core/dialog.js";
import { alertLine, button, fill, find, h } from "../core/dom.js";
import { actionButton, formText } from "../core/form.js";
import { ApiError } from "../core/http.js";
import { call } from "../core/session.js";
import { common } from "../core/words.js";
import { addressLine } from "../order/facts.js";
import { addressForm, countryName } from "./address.js";
import { t } from "./words.js";

const BOOK = "/api/addresses";

/** @returns {Promise<SavedAddress[]>} */
export const readBook = async () => (await call("GET", BOOK)).items;

/**
 * @param {DeliveryDetails} details
 * @param {Child[]} more
 */
function entry(details, ...more) {
  const { address, invoice } = details;
  const rest = [address?.line2, address?.region, address?.postalCode, address?.country && countryName(address.country), invoice?.title];
  return h("li.address", null, h("p", null, h("b", null, addressLine(details)), h("small", null, rest.filter(Boolean).join(", "))), more);
}

/** @param {SavedAddress[]} saved */
export function addressBook(saved) {
  const fault = alertLine();
  const list = h("ul.stack");
  const adder = button("button.button.plain", "", () => edit("POST", BOOK, {}));

  /**
   * @param {string} method
   * @param {string} path
   * @param {DeliveryDetails} [body]
   */
  async function change(method, path, body) {
    const { items } = await call(method, path, { body, repeatable: true }).catch((error) => {
      throw error.code === "wrong_state" ? new ApiError({ code: "book_full" }) : error;
    });
    draw(items);
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {DeliveryDetails} details
   */
  function edit(method, path, details) {
    return ask(t("title"), (finish) => addressForm(details, (body) => change(method, path, body).then(finish)));
  }

  /** @param {SavedAddress[]} items */
  function draw(items) {
    adder.textContent = t(items.length > 0 ? "addAnother" : "add");
    fill(list, items.map(({ id, details, preferred }) => entry(details, h("div.links", null,
      preferred ? h("span.pill", null, t("preferred")) : actionButton("button.link", t("prefer"), fault, () => change("POST", `${BOOK}/${id}/prefer`)),
      button("button.link", common("change"), () => edit("PUT", `${BOOK}/${id}`, details)),
      actionButton("button.link", formText("remove"), fault, async () =>
        (await confirmed(t("removeTitle"), addressLine(details), formText("remove"))) && change("DELETE", `${BOOK}/${id}`))))));
  }

  draw(saved);
  return [list, fault, adder];
}

/**
 * Sends an order to an address from the book or to a new one, which joins the book.
 * @param {string} orderPath
 * @param {DeliveryDetails} current
 */
export async function chooseAddress(orderPath, current) {
  const saved = (await readBook()).filter(({ details }) => details.address);
  await ask(t("title"), (finish) => {
    const holder = h("div.stack");
    const fault = alertLine();

    /** @param {DeliveryDetails} body */
    const deliver = (body) => call("PUT", `${orderPath}/delivery-details`, { body }).catch(async (error) => {
      const fixed = error.code === "wrong_state" && (await call("GET", orderPath)).status === "held";
      throw fixed ? new ApiError({ code: "address_fixed" }) : error;
    });

    /** @param {DeliveryDetails} details */
    const showForm = (details) => fill(holder, addressForm(details, async (body) => {
      await deliver(body);
      // The order has its address, even if the book is full.
      await call("POST", BOOK, { body, repeatable: true }).catch(console.warn);
      finish(true);
    }));

    /** @param {DeliveryDetails} details */
    const open = (details) => () => {
      showForm(details);
      find("input", holder).focus();
    };

    const choices = saved.map(({ details }) => entry(details, h("div.links", null,
      actionButton("button.link", t("deliverHere"), fault, () => deliver(details).then(finish)),
      button("button.link", common("change"), open(details)))));
    if (saved.length === 0) showForm(current);
    else fill(holder, h("ul.stack", null, choices), fault, button("button.button.plain", t("addAnother"), open({})));
    return holder;
  });
}
