// Starts a payment. A repeat, from another tab or after the back button, is given the same attempt by the server.
import { ask } from "../core/dialog.js";
import { alertLine, announce, drawing, h, setText } from "../core/dom.js";
import { ApiError, jittered, rest, sleep } from "../core/http.js";
import { call } from "../core/session.js";
import { explain, language, money, words } from "../core/text.js";

const QUIET_MODULES = 4;
const POLL_MILLIS = 1500;
const BRIDGE_MILLIS = 10_000;

const t = words({
  scanTitle: ["Pay {amount}", "支付 {amount}"],
  scan: ["Scan this with WeChat. This page goes on by itself once you have paid.", "请使用微信扫码付款，付款后页面会自动更新。"],
  qrCode: ["The QR code to scan", "付款二维码"],
  "error.payment_queued": ["Many are paying at once. Your place is kept.", "当前付款人数较多，已为您排队。"],
  "error.provider_refused": ["The payment could not be started. Please try again, or another way to pay.", "未能发起付款，请重试或更换付款方式。"],
  "error.reference_reused": ["That payment has been recorded with other details. Please contact the shop.", "该笔付款与已有记录不一致，请联系商家。"],
  "error.too_many_attempts": ["This order has had too many attempts to pay. Please contact the shop.", "该订单的付款尝试次数过多，请联系商家。"],
});

/** @typedef {import("../order/card.js").OrderCard} OrderCard */

/**
 * @param {OrderCard} card
 * @param {PaymentMethod} provider
 * @param {number | null} totalMinor What the shopper was shown. Any other total is refused.
 * @param {string | null} [code] From WeChat's sign-in.
 */
export async function pay(card, provider, totalMinor, code) {
  const way = await startInTurn(card, { provider, language, totalMinor, ...(code && { code }) });
  if (way.url) return location.assign(way.url);
  if (way.qrCode) await showCode(card, way.qrCode, money(way.totalMinor, card.order.currency));
  else await payInWeChat(way.wechat);
  // What WeChat or the shopper says of it proves nothing.
  await card.refresh("check");
}

/**
 * @param {OrderCard} card
 * @param {object} body
 */
async function startInTurn(card, body) {
  for (;;) {
    try {
      return await call("POST", `${card.path}/payments`, { body, repeatable: true });
    } catch (error) {
      if (error.code === "limit_reached") throw new ApiError({ code: "too_many_attempts" });
      if (error.code !== "payment_queued") throw error;
      announce(explain(error));
      await Promise.all([card.refresh(), sleep(jittered(error.retryAfterSeconds * 1000))]);
    }
  }
}

/**
 * Stays until the attempt is no longer open, or the shopper closes it.
 * @param {OrderCard} card
 * @param {string} text
 * @param {string} amount
 */
async function showCode(card, text, amount) {
  const picture = await qrCode(text);
  const fault = alertLine();
  /** @param {(result: unknown) => void} finish */
  async function watch(finish) {
    do {
      await rest(POLL_MILLIS);
      /** @type {OrderPayment} */
      const { state, provider } = await call("GET", `${card.path}/payment`, { patient: true });
      if (state !== "unpaid" || provider !== "wechat") finish(true);
    } while (picture.isConnected);
  }
  await ask(t("scanTitle", { amount }), (finish) => {
    watch(finish).catch((error) => setText(fault, explain(error)));
    return [picture, h("p.muted", null, t("scan")), fault];
  });
}

/** @param {string} text */
async function qrCode(text) {
  const { generate, correction } = await import("../vendor/lean-qr/nano.js");
  const code = generate(text, { minCorrectionLevel: correction.M });
  const side = code.size + 2 * QUIET_MODULES;
  let outline = "";
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) if (code.get(x, y)) outline += `M${x + QUIET_MODULES} ${y + QUIET_MODULES}h1v1h-1z`;
  }
  return drawing(outline, { viewBox: `0 0 ${side} ${side}`, class: "qr", role: "img", "aria-label": t("qrCode") });
}

/** @param {object} launch */
async function payInWeChat(launch) {
  if (!window.WeixinJSBridge) {
    await Promise.race([new Promise((ready) => document.addEventListener("WeixinJSBridgeReady", ready, { once: true })), sleep(BRIDGE_MILLIS)]);
  }
  const bridge = window.WeixinJSBridge;
  if (!bridge) throw new ApiError({ code: "provider_refused" });
  await new Promise((done) => bridge.invoke("getBrandWCPayRequest", launch, done));
}
