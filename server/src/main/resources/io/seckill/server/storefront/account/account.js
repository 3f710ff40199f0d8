// The shopper's account, or the ways into one.
import { confirmed } from "../core/dialog.js";
import { alertLine, fill, h, setText } from "../core/dom.js";
import { actionButton, field, form, formText } from "../core/form.js";
import { ApiError, nullIf, read, send } from "../core/http.js";
import { call, identify, signedIn, switchTo } from "../core/session.js";
import { emptyState, main, setAddress, setTitle } from "../core/shell.js";
import { forgetAll } from "../core/storage.js";
import { query } from "../core/text.js";
import { common } from "../core/words.js";
import { addressBook, readBook } from "../delivery/book.js";
import { contacts } from "./contacts.js";
import { backFromShop, newPasswordField, nextPage, showSignIn, tellLanguage } from "./sign-in.js";
import { t } from "./words.js";

const DOWNLOAD_MILLIS = 60_000;

/**
 * @param {string} title
 * @param {string} note
 * @param {Child} content
 */
function panel(title, note, content) {
  return h("section.panel.stack", null, h("div", null, h("h2", null, title), h("p.muted", null, note)), content);
}

function passwordForm() {
  const done = h("p.notice.good", { role: "status" });
  const fields = [
    field("currentPassword", t("currentPassword"), { type: "password", autocomplete: "current-password", maxlength: 256 }),
    newPasswordField("newPassword"),
  ];
  const element = form(fields, t("changePassword"), async (body) => {
    setText(done, "");
    switchTo(await call("POST", "/api/me/password", { body }).catch((error) => {
      throw error.code === "bad_credentials" ? new ApiError({ code: "bad_field", field: "currentPassword" }) : error;
    }));
    await identify();
    element.reset();
    setText(done, formText("saved"));
  });
  return [element, done];
}

async function download() {
  const data = JSON.stringify(await call("GET", "/api/me/data"), null, 2);
  const href = URL.createObjectURL(new Blob([data], { type: "application/json" }));
  h("a", { href, download: "my-data.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLIS);
}

async function closeAccount() {
  if (!(await confirmed(t("close"), t("closeNote"), t("closeNow")))) return;
  await call("POST", "/api/me/close").catch((error) => {
    throw error.code === "wrong_state" && error.field ? new ApiError({ code: `close_${error.field}` }) : error;
  });
  switchTo(null);
  forgetAll("sent.");
  setAddress("/account.html");
  fill(main, emptyState("check", t("closed")));
}

async function signOut() {
  await call("DELETE", "/api/sessions/current").catch(nullIf("unauthenticated"));
  switchTo(null);
  location.assign("/");
}

/**
 * @param {SignInOptions} options
 * @param {Account} me
 * @param {SavedAddress[]} addresses
 */
function showAccount(options, me, addresses) {
  const [leaveFault, dataFault] = [alertLine(), alertLine()];
  const hasContacts = me.email || me.phone || options.emailCodes || options.smsCountries.length > 0;
  setTitle(common("account"));
  fill(main, h("div.narrow.stack", null,
    h("div.title", null, h("h1", null, common("account")), actionButton("button.button.plain", t("signOut"), leaveFault, signOut)),
    leaveFault,
    hasContacts && panel(t("contacts"), t("contactsNote"), contacts(options, me)),
    panel(t("addresses"), t("addressNote"), addressBook(addresses)),
    me.hasPassword && panel(t("password"), t("passwordNote"), passwordForm()),
    panel(t("data"), t("dataNote"), [
      dataFault,
      h("div.actions", null,
        actionButton("button.button.plain", t("download"), dataFault, download),
        actionButton("button.button.plain", t("close"), dataFault, closeAccount)),
    ])));
}

/** The cookies are asked even with no note of them, since they can outlive it, and an identity provider leaves none. */
async function whoIsIn() {
  if (!signedIn() && !(await send("GET", "/api/me").catch(nullIf("unauthenticated")))) return null;
  return identify().catch(nullIf("unauthenticated"));
}

/** @type {Page} */
export async function accountPage() {
  /** @type {ApiError | null} */
  let fault = null;
  if (await backFromShop().catch((error) => void (fault = error))) return () => {};
  const [options, me] = await Promise.all([read("/api/sign-in-options"), whoIsIn()]);
  if (!me) return () => showSignIn(options, fault);
  await tellLanguage(me);
  if (query.has("next")) return () => location.replace(nextPage());
  const addresses = await readBook();
  return () => showAccount(options, me, addresses);
}
