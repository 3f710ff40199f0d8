// What every page has around it.
import { setClock } from "./clock.js";
import { fill, h, icon } from "./dom.js";
import { send } from "./http.js";
import { signedIn, signInAddress } from "./session.js";
import { recall, remember } from "./storage.js";
import { chinese, explain, locale, switchLanguage, t } from "./text.js";

export const main = document.getElementById("main");

let shop = recall("shop") ?? { name: "" };
let title = "";

export function setTitle(text) {
  title = text;
  document.title = [title, shop.name].filter(Boolean).join(" · ");
}

function navigationLink(href, symbol, label) {
  return h("a", { href, "aria-current": href === location.pathname && "page" }, icon(symbol), h("span.wide", null, label));
}

function drawHeader() {
  const onAccountPage = location.pathname === "/account.html";
  fill(document.querySelector(".top"),
    h("a.skip", { href: "#main" }, t("skip")),
    h("a.brand", { href: "/" }, h("img", { src: shop.logoUrl ?? "./icon.svg", alt: "" }), h("span", null, shop.name)),
    h("nav", { "aria-label": t("account") },
      h("button", { type: "button", lang: chinese ? "en" : "zh-CN", onclick: switchLanguage }, chinese ? "English" : "中文"),
      signedIn()
        ? [navigationLink("/orders.html", "bag", t("orders")), navigationLink("/account.html", "user", t("account"))]
        : !onAccountPage && h("a", { href: signInAddress() }, icon("user"), t("signIn"))));
  setTitle(title);
}

async function loadShop() {
  const current = await send("GET", "/api/shop");
  if (current.name === shop.name && current.logoUrl === shop.logoUrl) return;
  shop = current;
  remember("shop", shop);
  drawHeader();
}

export function emptyState(symbol, text, href = "/", action = t("allSales")) {
  return h("div.empty", null, icon(symbol), h("p", null, text), href && h("a.button", { href }, action));
}

/** Reads the page's data and the clock side by side, and then calls `show` with the data. */
export async function start(load, show) {
  document.documentElement.lang = locale;
  drawHeader();
  loadShop().catch(console.error);
  fill(main, h("div.empty", null, h("span.spinner", { role: "img", "aria-label": t("loading") })));
  const wasSignedIn = signedIn();
  try {
    const [data] = await Promise.all([load(), setClock()]);
    show(data);
  } catch (error) {
    if (error.code === "unauthenticated") location.replace(signInAddress());
    else fill(main, emptyState("box", explain(error)));
  }
  if (signedIn() !== wasSignedIn) drawHeader();
}
