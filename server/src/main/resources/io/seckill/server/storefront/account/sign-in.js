// The ways into an account.
import { announce, button, fill, find, h } from "../core/dom.js";
import { field, form } from "../core/form.js";
import { ApiError, send } from "../core/http.js";
import { call, identify, switchTo } from "../core/session.js";
import { main, pageAddress, setTitle, shop } from "../core/shell.js";
import { randomText, recall, remember } from "../core/storage.js";
import { explain, language, query } from "../core/text.js";
import { common } from "../core/words.js";
import { codeSteps, recipientField } from "./code.js";
import { t } from "./words.js";

const PAGES = ["/", "/sale.html", "/orders.html", "/account.html", "/draw.html", "/page.html"];

/** @typedef {(options: SignInOptions, typed?: string) => Child} View `typed` is the number that the last view held. */

/** Only ever one of our own pages, whatever the link that led here says. */
export function nextPage() {
  const next = query.get("next") ?? "";
  return PAGES.includes(next.split("?")[0]) ? next : "/";
}

/**
 * The shop's mail follows the language that the shopper picked here, or failing any, the one that they are reading.
 * @param {Account} me
 */
export async function tellLanguage(me) {
  if (me.language === language || (me.language && !recall("language"))) return;
  await call("PUT", "/api/me/language", { body: { language } }).catch(console.warn);
}

/** @param {{ expiresIn: number }} session */
async function enter(session, next = nextPage()) {
  switchTo(session);
  // The shopper is in, even if this fails: the next page asks again.
  await identify().then(tellLanguage, console.warn);
  location.replace(next);
}

/**
 * @param {string} path
 * @param {object} body
 */
const post = (path, body) => send("POST", path, { body });

/** @param {"password" | "newPassword"} name */
export const newPasswordField = (name) =>
  field(name, t(name), { type: "password", autocomplete: "new-password", minlength: 8, maxlength: 256, hint: t("passwordHint") });

/**
 * The state ties the answer to this browser, so that nobody can sign a shopper in to another's account with a link.
 * @param {string} signInUrl
 */
function goToShop(signInUrl) {
  const state = randomText();
  const address = new URL(signInUrl);
  remember("sso", { state, next: nextPage() });
  address.searchParams.set("return_to", `${location.origin}/account.html`);
  address.searchParams.set("state", state);
  location.assign(address);
}

function goToProvider() {
  const back = `/account.html?next=${encodeURIComponent(nextPage())}`;
  location.assign(`/api/sessions/oidc/start?returnTo=${encodeURIComponent(back)}`);
}

/** Whether the page was opened by the shop's sign-in, and is now on its way to the next one. */
export async function backFromShop() {
  if (query.has("signInError")) throw new ApiError({ code: query.get("signInError") === "cancelled" ? "sso_cancelled" : "sso_failed" });
  const answer = new URLSearchParams(location.hash.slice(1));
  if (!answer.has("token")) return false;
  const asked = recall("sso");
  remember("sso", null);
  history.replaceState(null, "", location.pathname);
  if (!asked || asked.state !== answer.get("state")) throw new ApiError({ code: "sso_failed" });
  const session = await post("/api/sessions/sso", { token: answer.get("token") }).catch((error) => {
    throw error.status === 401 ? new ApiError({ code: "sso_failed" }) : error;
  });
  await enter(session, asked.next);
  return true;
}

/** @param {SignInOptions} options */
const sendsCodes = (options) => options.emailCodes || options.smsCountries.length > 0;

/** @param {SignInOptions} options */
function otherProviders({ oidcName, ssoSignInUrl }) {
  return [
    (oidcName || ssoSignInUrl) && h("p.or", null, t("or")),
    oidcName && button("button.button.plain", t("withProvider", { name: oidcName }), goToProvider),
    ssoSignInUrl && button("button.button.plain", t("withShop"), () => goToShop(ssoSignInUrl)),
  ];
}

/** @type {View} */
function byCode(options, typed) {
  const kind = options.smsCountries.length === 0 ? "email" : options.emailCodes ? "emailOrPhone" : "phone";
  const recipient = recipientField(options, kind, kind === "email" ? null : typed);
  const submit = async (/** @type {object} */ values) => enter(await post("/api/sessions", values).catch((error) => {
    throw error.code === "forbidden" ? new ApiError({ code: "sso_only" }) : error;
  }));
  if (options.signUp !== "closed") recipient.append(h("small", null, t("codeMakesAccount")));
  return [codeSteps({ name: "signIn", purpose: "sign_in", recipient, label: common("signIn"), submit }), otherProviders(options)];
}

/** @type {View} */
function byPassword(options, typed) {
  const password = field("password", t("password"), { type: "password", autocomplete: "current-password", maxlength: 256 });
  return [
    otherProviders(options).reverse(),
    form([recipientField(options, "phone", typed), password], common("signIn"), async (values) => enter(await post("/api/sessions", values))),
  ];
}

/** @type {View} */
function signUp(options, typed) {
  const [recipient, more] = [recipientField(options, "phone", typed), newPasswordField("password")];
  /** @param {Record<string, string>} values */
  async function submit(values) {
    await post("/api/shoppers", values);
    await enter(await send("POST", "/api/sessions", { body: { phone: values.phone, password: values.password }, repeatable: true }));
  }
  return options.signUp === "verified"
    ? codeSteps({ name: "signUp", purpose: "sign_up", recipient, more, label: t("signUp"), submit })
    : form([recipient, more], t("signUp"), submit);
}

/** @type {View} */
function resetPassword(options, typed) {
  return codeSteps({
    name: "reset",
    purpose: "password_reset",
    recipient: recipientField(options, "phone", typed),
    more: newPasswordField("newPassword"),
    label: t("resetPassword"),
    submit: async (values) => enter(await post("/api/password-resets", values)),
  });
}

const VIEWS = { byCode, byPassword, signUp, resetPassword };

/**
 * @param {SignInOptions} options
 * @param {ApiError | null} fault
 * @param {keyof typeof VIEWS} view
 * @param {string} [typed]
 */
export function showSignIn(options, fault, view = sendsCodes(options) ? "byCode" : "byPassword", typed) {
  /**
   * @param {keyof typeof VIEWS} to
   * @param {string} label
   */
  const link = (to, label) => button("button.link", label, () => {
    const number = /** @type {HTMLInputElement | null} */ (find("[name=phone], [name=emailOrPhone]", main))?.value;
    showSignIn(options, null, to, number?.includes("@") ? undefined : number);
    find("input", main).focus();
    announce(t(to));
  });
  const signsUpWithPassword = options.signUp === "open" || (options.signUp === "verified" && options.smsCountries.length > 0);
  const links = {
    byCode: link("byPassword", t("toPassword")),
    byPassword: [
      sendsCodes(options) && link("byCode", t("toCode")),
      signsUpWithPassword && link("signUp", t("toSignUp")),
      options.passwordReset && link("resetPassword", t("toReset")),
    ],
    signUp: link("byPassword", t("toSignIn")),
    resetPassword: link("byPassword", t("toSignIn")),
  };
  setTitle(t(view));
  fill(main, h("div.narrow.slim.panel.stack", null,
    h("h1", null, t(view)),
    fault && h("p.notice", { role: "alert" }, explain(fault)),
    VIEWS[view](options, typed),
    links[view],
    shop.pages?.includes("privacy") && h("p.print", null, h("a", { href: pageAddress("privacy") }, common("privacy")))));
}
