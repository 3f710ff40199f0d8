// A proof of work, by the official ALTCHA widget.
import { ask } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { ApiError } from "../core/http.js";
import { chinese, words } from "../core/text.js";

export const checkText = words({
  title: ["A quick check", "安全验证"],
  working: ["Your browser is doing this for you, and will then go on by itself.", "浏览器正在自动完成验证，完成后将自动继续。"],
  "error.captcha_failed": ["That was not right, or it took too long. Please try again.", "验证未通过或已超时，请重试。"],
  "error.widget_failed": ["Your browser could not do the check. It needs a secure (https) page; please reload and try again.", "浏览器未能完成验证（需要 https 安全连接），请刷新后重试。"],
});

/** @type {Promise<void> | null} */
let loading = null;

export function loadWidget() {
  loading ??= (async () => {
    const worker = "../vendor/altcha/sha.js";
    document.head.append(h("link", { rel: "stylesheet", href: "../vendor/altcha/altcha.css" }));
    await Promise.all([import("../vendor/altcha/altcha.min.js"), fetch(worker).then((answer) => answer.text())]);
    if (chinese) await import("../vendor/altcha/zh-cn.js");
    $altcha.algorithms.set("SHA-256", () => new Worker(worker));
  })().catch(() => {
    loading = null;
    throw new ApiError({ code: "widget_failed" });
  });
  return loading;
}

/**
 * Gives the widget's payload, or null if the shopper gave up.
 * @param {object} challenge
 * @returns {Promise<string | null>}
 */
export async function work(challenge) {
  await loadWidget();
  const outcome = await ask(checkText("title"), (finish) => [
    h("p.muted", null, checkText("working")),
    h("altcha-widget", {
      auto: "onload",
      challenge: JSON.stringify(challenge),
      language: chinese ? "zh-cn" : "en",
      configuration: JSON.stringify({ minDuration: 0, humanInteractionSignature: false }),
      onstatechange: ({ detail }) => ["verified", "error"].includes(detail.state) && finish(detail),
      // The widget judges expiry by the device's clock, and works on regardless. The server is the judge.
      onexpired: ({ currentTarget }) => currentTarget.setState("verifying"),
    }),
  ]);
  if (outcome?.state === "error") throw new ApiError({ code: "widget_failed" });
  return outcome && outcome.payload;
}
