// The account's email address and phone number, each of which is set by proving it with a code.
import { ask } from "../core/dialog.js";
import { button, fill, h, rows } from "../core/dom.js";
import { call } from "../core/session.js";
import { common } from "../core/words.js";
import { codeSteps, recipientField } from "./code.js";
import { t } from "./words.js";

/**
 * Gives the account as it then is, or null if the shopper gave up.
 * @param {SignInOptions} options
 * @param {"email" | "phone"} kind
 * @param {string} title
 * @param {string | null} [known]
 * @returns {Promise<Account | null>}
 */
export function prove(options, kind, title, known) {
  return ask(title, (finish) => codeSteps({
    name: kind,
    purpose: "sign_in",
    recipient: recipientField(options, kind, known),
    label: common("confirm"),
    submit: async (body) => finish(await call("POST", "/api/me/contacts", { body })),
  }));
}

/**
 * @param {SignInOptions} options
 * @param {Account} account
 */
export function contacts(options, account) {
  const holder = h("div.stack");

  /** @param {Account} me */
  function draw(me) {
    /**
     * @param {"email" | "phone"} kind
     * @param {string} label
     * @param {string | null} [known]
     */
    const changer = (kind, label, known) => button("button.link", label, async () => {
      const changed = await prove(options, kind, label, known);
      if (changed) draw(changed);
    });
    const texts = options.smsCountries.length > 0;
    const unproven = texts && !me.phoneProven && me.phone;
    fill(holder,
      h("dl.facts", null, rows([
        [t("email"), me.email ?? (options.emailCodes && t("notGiven"))],
        [t("phone"), unproven ? t("unproven", { phone: unproven }) : (me.phone ?? (texts && t("notGiven")))],
      ])),
      h("div.links", null,
        options.emailCodes && changer("email", t(me.email ? "changeEmail" : "addEmail")),
        texts && (unproven ? changer("phone", t("provePhone"), unproven) : changer("phone", t(me.phone ? "changePhone" : "addPhone")))));
  }

  draw(account);
  return holder;
}
