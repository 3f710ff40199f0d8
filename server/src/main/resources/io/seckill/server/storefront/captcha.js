// Earns a purchase path, by whichever captcha the sale has.
import { ask } from "./dialog.js";
import { h, setText } from "./dom.js";
import { field, form } from "./form.js";
import { ApiError, jittered, sleep } from "./http.js";
import { call } from "./session.js";
import { chinese, explain, t } from "./text.js";

const EARLY_TRIES = 5;
const EARLY_PAUSE_MILLIS = 200;

let widgetLoading = null;

/** The page's clock can be a moment ahead of the server's, and a click on the dot must not be lost to that. */
export async function onceOpen(attempt) {
  for (let tried = 1; ; tried++) {
    try {
      return await attempt();
    } catch (error) {
      if (error.code !== "not_open" || tried === EARLY_TRIES) throw error;
      await sleep(jittered(EARLY_PAUSE_MILLIS));
    }
  }
}

const newCaptcha = (sale) => onceOpen(() => call("GET", `/api/sales/${sale.id}/captcha`));

async function redeem(sale, body) {
  const repeatable = sale.captcha === "none";
  return (await onceOpen(() => call("POST", `/api/sales/${sale.id}/path`, { body, repeatable }))).path;
}

/** Null if the shopper gave up. */
export function earnPath(sale) {
  if (sale.captcha === "none") return redeem(sale, {});
  return sale.captcha === "pow" ? byProofOfWork(sale) : byPicture(sale);
}

async function byPicture(sale) {
  let captcha = await newCaptcha(sale);
  const image = h("img.puzzle", { src: captcha.image, alt: t("captchaPicture") });
  const answer = field("answer", { inputmode: "numeric", autocomplete: "off", maxlength: 12, autofocus: true });
  const fault = h("p.notice", { role: "alert" });

  async function replace() {
    captcha = await newCaptcha(sale);
    image.src = captcha.image;
    setText(fault, "");
    Object.assign(answer.control, { value: "" }).focus();
  }

  const onclick = () => replace().catch((error) => setText(fault, explain(error)));
  const fields = [image, h("button.link", { type: "button", onclick }, t("anotherPicture")), answer, fault];
  return ask(t("captchaTitle"), (finish) => form(fields, t("continue"), async (typed) => {
    try {
      finish(await redeem(sale, { captchaId: captcha.captchaId, answer: typed.answer }));
    } catch (error) {
      // A captcha allows one try.
      await replace();
      throw error;
    }
  }));
}

/** Called while the shopper waits, so that nothing is downloaded at the start. */
export function loadWidget() {
  widgetLoading ??= (async () => {
    const worker = "./vendor/altcha/sha.js";
    document.head.append(h("link", { rel: "stylesheet", href: "./vendor/altcha/altcha.css" }));
    await Promise.all([import("./vendor/altcha/altcha.min.js"), fetch(worker).then((answer) => answer.text())]);
    if (chinese) await import("./vendor/altcha/zh-cn.js");
    globalThis.$altcha.algorithms.set("SHA-256", () => new Worker(worker));
  })().catch(() => {
    widgetLoading = null;
    throw new ApiError({ code: "widget_failed" });
  });
  return widgetLoading;
}

async function byProofOfWork(sale) {
  const [captcha] = await Promise.all([newCaptcha(sale), loadWidget()]);
  const outcome = await ask(t("captchaTitle"), (finish) => {
    const widget = h("altcha-widget", {
      auto: "onload",
      challenge: JSON.stringify(captcha.pow),
      language: chinese ? "zh-cn" : "en",
      configuration: JSON.stringify({ minDuration: 0, humanInteractionSignature: false }),
      onstatechange: ({ detail }) => ["verified", "error"].includes(detail.state) && finish(detail),
      // The widget judges expiry by the device's clock, and works on regardless. The server is the judge.
      onexpired: () => widget.setState("verifying"),
    });
    return h("div.stack", null, h("p.muted", null, t("proofOfWork")), widget);
  });
  if (outcome?.state === "error") throw new ApiError({ code: "widget_failed" });
  return outcome && redeem(sale, { captchaId: captcha.captchaId, answer: outcome.payload });
}
