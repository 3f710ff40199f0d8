// The shopper's account, or the ways into one.
import { addressForm, SAVED_DETAILS } from "./address.js";
import { fill, h, setText } from "./dom.js";
import { field, form } from "./form.js";
import { ApiError, send } from "./http.js";
import { call, signedIn, switchTo } from "./session.js";
import { main, setTitle, start } from "./shell.js";
import { backFromShop, newPasswordField, nextPage, showSignIn } from "./sign-in.js";
import { t } from "./text.js";

/** A panel around the form that `draw(saved)` gives; `saved` confirms until the next edit. */
function panel(title, note, draw) {
  const done = h("p.notice.good", { role: "status" });
  return h("section.panel.stack", { oninput: () => setText(done, "") },
    h("div", null, h("h2", null, title), h("p.muted", null, note)),
    draw(() => setText(done, t("saved"))),
    done);
}

function passwordForm(saved) {
  const fields = [
    field("currentPassword", { type: "password", autocomplete: "current-password", maxlength: 256 }),
    newPasswordField("newPassword"),
  ];
  const element = form(fields, t("changePassword"), async (body) => {
    switchTo(await call("POST", "/api/me/password", { body }).catch((error) => {
      throw error.code === "bad_credentials" ? new ApiError({ code: "bad_field", field: "currentPassword" }) : error;
    }));
    element.reset();
    saved();
  });
  return element;
}

async function signOut() {
  await call("DELETE", "/api/sessions/current").catch((error) => {
    if (error.status !== 401) throw error;
  });
  switchTo(null);
  location.assign("/");
}

function showAccount(me, details) {
  const leave = form([], t("signOut"), signOut);
  leave.querySelector("button").classList.add("plain");
  setTitle(t("account"));
  fill(main, h("div.narrow.stack", null,
    h("div.title", null, h("div", null, h("h1", null, t("account")), h("p.muted", null, me.phone)), leave),
    panel(t("deliveryAddress"), t("addressNote"), (saved) =>
      addressForm(details, (body) => call("PUT", SAVED_DETAILS, { body }).then(saved))),
    me.hasPassword && panel(t("label.password"), t("passwordNote"), passwordForm)));
}

/** Gives what shows the page. The cookies are asked even with no note of them, since they can outlive it. */
async function load() {
  let fault = null;
  if (await backFromShop().catch((error) => void (fault = error))) return () => {};
  const [options, me] = await Promise.all([
    send("GET", "/api/sign-in-options", { patient: true }),
    (signedIn() ? call : send)("GET", "/api/me").catch((error) => {
      if (error.status !== 401) throw error;
    }),
  ]);
  if (!me) return () => showSignIn(options, fault);
  if (!signedIn()) switchTo({ expiresIn: 0 });
  if (new URLSearchParams(location.search).has("next")) return () => location.replace(nextPage());
  const details = await call("GET", SAVED_DETAILS);
  return () => showAccount(me, details);
}

start(load, (show) => show());
