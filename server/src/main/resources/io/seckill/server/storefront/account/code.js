// A code that is sent to an email address or a phone, and typed back.
import { work } from "../check/widget.js";
import { alertLine, button, fill, find, h, setText } from "../core/dom.js";
import { actionButton, field, form, inputOf } from "../core/form.js";
import { send } from "../core/http.js";
import { recall, remember } from "../core/storage.js";
import { locale } from "../core/text.js";
import { t } from "./words.js";

/** @typedef {{ email: string } | { phone: string }} Recipient */
/** @typedef {{ to: Recipient, codeId: string, until: number }} Sent */

/**
 * @param {SignInOptions} options
 * @param {"phone" | "email" | "emailOrPhone"} kind
 * @param {string | null} [value]
 */
export function recipientField({ phoneRegion }, kind, value) {
  const hint = phoneRegion
    ? t("phoneHint", { country: `${new Intl.DisplayNames(locale, { type: "region" }).of(phoneRegion)}` })
    : t("phoneHintAnywhere");
  const attributes = {
    phone: { type: "tel", autocomplete: "username", maxlength: 40, hint },
    email: { type: "email", autocomplete: "email", maxlength: 254 },
    emailOrPhone: { inputmode: "email", autocomplete: "username", autocapitalize: "off", spellcheck: "false", maxlength: 254 },
  }[kind];
  return field(kind, t(kind), { value, autofocus: true, ...attributes });
}

/**
 * Near the shop's limit on sending, a code costs a proof of work.
 * @param {Recipient} to
 * @param {string} purpose
 * @returns {Promise<Sent>}
 */
async function sendCode(to, purpose) {
  const request = (/** @type {string} */ proof = "") =>
    send("POST", "/api/verification-codes", { body: { ...to, purpose, work: proof || null } });
  const { codeId, expiresIn } = await request().catch(async (error) => {
    const proof = error.code === "work_required" && (await work(await send("GET", "/api/proof-of-work")));
    if (!proof) throw error;
    return request(proof);
  });
  return { to, codeId, until: Date.now() + expiresIn * 1000 };
}

/**
 * @typedef {object} CodeUse
 * @property {string} name Under which the browser notes a code that is on its way, since a phone may drop the page while its owner reads their mail.
 * @property {"sign_in" | "sign_up" | "password_reset"} purpose
 * @property {HTMLLabelElement} recipient
 * @property {Child} [more] Further fields of the second step.
 * @property {string} label
 * @property {(values: Record<string, string>) => Promise<unknown>} submit Gets the recipient, `codeId`, `code` and the further fields.
 */

/**
 * Two steps: where to send the code, and then the code.
 * @param {CodeUse} use
 */
export function codeSteps(use) {
  const holder = h("div.stack");
  const key = `sent.${use.name}`;
  const input = inputOf(use.recipient);
  const first = form(use.recipient, t("sendCode"), async () => {
    const typed = input.value.trim();
    const byMail = input.name === "email" || (input.name !== "phone" && /[@a-z]/i.test(typed));
    const sent = await sendCode(byMail ? { email: typed } : { phone: typed }, use.purpose).catch((error) => {
      // The sentence is the API's field's, and the mark goes on ours.
      throw error.code === "bad_field" ? Object.assign(error, { input: input.name }) : error;
    });
    remember(key, sent);
    show(secondStep(use, sent, key, back));
  });

  function back() {
    remember(key, null);
    show(first);
  }

  /** @param {Child} step */
  function show(step) {
    fill(holder, step);
    find("input", holder).focus();
  }

  const noted = recall(key);
  fill(holder, noted?.until > Date.now() ? secondStep(use, noted, key, back) : first);
  return holder;
}

/**
 * @param {CodeUse} use
 * @param {Sent} sent
 * @param {string} key
 * @param {() => void} back
 */
function secondStep(use, sent, key, back) {
  const fault = alertLine();
  const again = h("p.notice.good", { role: "status" });
  const code = field("code", t("code"), { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12, autofocus: true });
  return [
    h("p", null, t("codeSent", { to: Object.values(sent.to)[0] })),
    form([code, use.more], use.label, async (values) => {
      remember(key, null);
      await use.submit({ ...values, ...sent.to, codeId: sent.codeId, code: values.code.replace(/\s/g, "") }).catch((error) => {
        remember(key, sent);
        throw error.code === "verification_failed" ? Object.assign(error, { input: "code" }) : error;
      });
    }),
    again,
    fault,
    h("div.links", null,
      actionButton("button.link", t("sendAgain"), fault, async () => {
        setText(again, "");
        remember(key, Object.assign(sent, await sendCode(sent.to, use.purpose)));
        setText(again, t("codeSentAgain"));
      }),
      button("button.link", t("otherRecipient"), back)),
  ];
}
