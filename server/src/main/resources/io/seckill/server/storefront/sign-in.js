// The ways into an account.
import { announce, fill, h, setText } from "./dom.js";
import { field, form } from "./form.js";
import { ApiError, send } from "./http.js";
import { switchTo } from "./session.js";
import { main, setTitle } from "./shell.js";
import { recall, remember } from "./storage.js";
import { explain, t } from "./text.js";

const PAGES = ["/", "/sale.html", "/orders.html", "/account.html"];

/** Only ever one of our own pages, whatever the link that led here says. */
export function nextPage() {
  const next = new URLSearchParams(location.search).get("next") ?? "";
  return PAGES.includes(next.split("?")[0]) ? next : "/";
}

function enter(session, next = nextPage()) {
  switchTo(session);
  location.replace(next);
}

const post = (path, body) => send("POST", path, { body });

const phoneField = ({ phoneRegion }) => field("phone", {
  type: "tel",
  autocomplete: "username",
  maxlength: 40,
  hint: phoneRegion
    ? t("phoneHint", { country: new Intl.DisplayNames(document.documentElement.lang, { type: "region" }).of(phoneRegion) })
    : t("phoneHintAnywhere"),
});

export const newPasswordField = (name) =>
  field(name, { type: "password", autocomplete: "new-password", minlength: 8, maxlength: 256, hint: t("passwordHint") });

/** The state ties the answer to this browser, so that nobody can sign a shopper in to another's account with a link. */
function goToShop(options) {
  const state = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const address = new URL(options.ssoSignInUrl);
  remember("sso", { state, next: nextPage() });
  address.searchParams.set("return_to", `${location.origin}/account.html`);
  address.searchParams.set("state", state);
  location.assign(address);
}

/** Whether the page was opened by the shop's sign-in, and is now on its way to the next one. */
export async function backFromShop() {
  const answer = new URLSearchParams(location.hash.slice(1));
  if (!answer.has("token")) return false;
  const asked = recall("sso");
  remember("sso", null);
  history.replaceState(null, "", location.pathname);
  if (!asked || asked.state !== answer.get("state")) throw new ApiError({ code: "sso_failed" });
  const session = await post("/api/sessions/sso", { token: answer.get("token") }).catch((error) => {
    throw error.status === 401 ? new ApiError({ code: "sso_failed" }) : error;
  });
  enter(session, asked.next);
  return true;
}

/** The code, a button that has it sent to the form's phone number, and the id that goes back with it. */
function codeFields(purpose) {
  const codeId = h("input", { type: "hidden", name: "codeId" });
  const outcome = h("p.notice", { role: "status" });
  const code = field("code", { inputmode: "numeric", autocomplete: "one-time-code", maxlength: 12 });
  async function onclick() {
    const { phone } = codeId.form.elements;
    if (!phone.reportValidity()) return;
    const sent = await post("/api/verification-codes", { phone: phone.value, purpose }).catch((error) => error);
    outcome.classList.toggle("good", Boolean(sent.codeId));
    setText(outcome, sent.codeId ? t("codeSent") : explain(sent));
    if (sent.codeId) codeId.value = sent.codeId;
    code.control.focus();
  }
  return [h("div.pair.level", null, code, h("button.button.plain", { type: "button", onclick }, t("sendCode"))), outcome, codeId];
}

function signUp(options) {
  const fields = [phoneField(options), options.signUp === "verified" && codeFields("sign_up"), newPasswordField("password")];
  return form(fields, t("signUp"), async (values) => {
    await post("/api/shoppers", values);
    enter(await send("POST", "/api/sessions", { body: { phone: values.phone, password: values.password }, repeatable: true }));
  });
}

function resetPassword(options) {
  const fields = [phoneField(options), codeFields("password_reset"), newPasswordField("newPassword")];
  return form(fields, t("resetPassword"), async (values) => enter(await post("/api/password-resets", values)));
}

function signIn(options) {
  const fields = [phoneField(options), field("password", { type: "password", autocomplete: "current-password", maxlength: 256 })];
  return [
    options.ssoSignInUrl && [
      h("button.button.plain", { type: "button", onclick: () => goToShop(options) }, t("signInWithShop")),
      h("p.or", null, t("or")),
    ],
    form(fields, t("signIn"), async (values) => enter(await post("/api/sessions", values))),
  ];
}

const VIEWS = { signIn, signUp, resetPassword };

export function showSignIn(options, fault, view = "signIn") {
  const link = (to, label) => {
    const onclick = () => {
      showSignIn(options, null, to);
      main.querySelector("input").focus();
      announce(t(to));
    };
    return h("button.link", { type: "button", onclick }, t(label));
  };
  setTitle(t(view));
  fill(main, h("div.narrow.slim.panel.stack", null,
    h("h1", null, t(view)),
    fault && h("p.notice", { role: "alert" }, explain(fault)),
    VIEWS[view](options),
    view === "signIn"
      ? [options.signUp !== "closed" && link("signUp", "toSignUp"), options.passwordReset && link("resetPassword", "toReset")]
      : link("signIn", "toSignIn")));
}
