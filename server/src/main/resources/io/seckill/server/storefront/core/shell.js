// What every page has around it.
import { setClock } from "./clock.js";
import { ask } from "./dialog.js";
import { button, fill, find, h, icon } from "./dom.js";
import { send, sleep } from "./http.js";
import { call, identify, signedIn, signInAddress, watchAccount } from "./session.js";
import { recall, remember } from "./storage.js";
import { chinese, explain, locale } from "./text.js";
import { common } from "./words.js";

const LONGEST_SWITCH_MILLIS = 1500;

export const main = find("main");

/**
 * As last read, so that no page after the first starts in the wrong colour.
 * @type {Shop}
 */
export const shop = recall("shop") ?? { name: "" };

let title = "";

/** @param {string} text */
export function setTitle(text) {
  title = text;
  document.title = [title, shop.name].filter(Boolean).join(" · ");
}

/**
 * Notes a choice in the page's address, so that it outlives a reload or a sign-in.
 * @param {string} address
 */
export function setAddress(address) {
  history.replaceState(null, "", address);
  drawFrame();
}

/** @param {ShopPageName} name */
export const pageAddress = (name) => `/page.html?name=${name}`;

/** The shop's mail follows the choice too. */
async function switchLanguage() {
  const language = chinese ? "en" : "zh";
  remember("language", language);
  if (signedIn()) {
    await Promise.race([call("PUT", "/api/me/language", { body: { language } }).catch(console.warn), sleep(LONGEST_SWITCH_MILLIS)]);
  }
  location.reload();
}

/**
 * @param {string} href
 * @param {import("./dom.js").IconName} symbol
 * @param {string} label
 */
function navigationLink(href, symbol, label) {
  return h("a", { href, "aria-current": href === location.pathname && "page" }, icon(symbol), h("span.wide", null, label));
}

function drawFrame() {
  const { colour, palette } = shop;
  document.documentElement.style.cssText = palette
    ? `--brand:${colour};--heat:${colour};--glow:#0000;--accent-wash:${colour}14;--on-brand:${palette.onColour};--on-light:${palette.onLight};--on-dark:${palette.onDark}`
    : "";
  fill(find(".top"),
    h("a.skip", { href: "#main" }, common("skip")),
    h("a.brand", { href: "/" }, h("img", { src: shop.logoUrl ?? find("link[rel=icon]").getAttribute("href"), alt: "" }), h("span", null, shop.name || common("allSales"))),
    h("nav", { "aria-label": common("account") },
      button("button", chinese ? "English" : "中文", switchLanguage, { lang: chinese ? "en" : "zh-CN" }),
      signedIn()
        ? [navigationLink("/orders.html", "bag", common("orders")), navigationLink("/account.html", "user", common("account"))]
        : location.pathname !== "/account.html" && h("a", { href: signInAddress() }, icon("user"), common("signIn"))));
  fill(find("footer"), shop.pages?.map((name) => h("a", { href: pageAddress(name) }, common(name))));
  setTitle(title);
}

async function loadShop() {
  const current = await send("GET", "/api/shop");
  if (JSON.stringify(current) === JSON.stringify(recall("shop"))) return;
  remember("shop", Object.assign(shop, current));
  drawFrame();
}

/** @type {Promise<void> | undefined} */
let leaving;

async function leaveAccount() {
  await ask(common(signedIn() ? "otherAccount" : "signedOut"), (finish) => [
    h("p.muted", null, common("elsewhere")),
    button("button.button", common("continue"), () => finish(true)),
  ]);
  await identify().catch(console.warn);
  location.reload();
}

/**
 * @param {import("./dom.js").IconName} symbol
 * @param {string} text
 */
export function emptyState(symbol, text, leadsHome = true) {
  return h("div.empty", null, icon(symbol), h(leadsHome ? "h1" : "p", null, text), leadsHome && h("a.button", { href: "/" }, common("allSales")));
}

/**
 * Reads the page's data and the clock side by side, and then shows the page.
 * @param {Page} page
 */
export async function start(page) {
  document.documentElement.lang = locale;
  watchAccount(() => (leaving ??= leaveAccount()));
  drawFrame();
  loadShop().catch(console.warn);
  fill(main, h("div.empty", null, h("span.spinner", { role: "img", "aria-label": common("loading") })));
  const wasSignedIn = signedIn();
  try {
    const [show] = await Promise.all([page(), setClock()]);
    show();
  } catch (error) {
    if (error.code === "unauthenticated") location.replace(signInAddress());
    else fill(main, emptyState("box", explain(error)));
  }
  if (signedIn() !== wasSignedIn) drawFrame();
}
