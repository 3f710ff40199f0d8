// The two captchas that a sale can have.
import { ask } from "../core/dialog.js";
import { alertLine, h } from "../core/dom.js";
import { actionButton, field, form, inputOf } from "../core/form.js";
import { words } from "../core/text.js";
import { common } from "../core/words.js";
import { checkText, loadWidget, work } from "./widget.js";

const t = words({
  picture: ["A sum to work out", "一道算术题"],
  another: ["Show another picture", "看不清，换一张"],
  answer: ["What does it come to?", "请输入计算结果"],
});

/** @typedef {() => Promise<{ captchaId: string, image: string, pow: object }>} NewCaptcha */
/** @typedef {(answer: { captchaId: string, answer: string }) => Promise<string>} Redeem */

/** @param {"image" | "pow"} kind */
export const prepare = async (kind) => kind === "pow" && loadWidget();

/**
 * Gives the path, or null if the shopper gave up.
 * @param {"image" | "pow"} kind
 * @param {NewCaptcha} newCaptcha
 * @param {Redeem} redeem
 * @returns {Promise<string | null>}
 */
export async function solve(kind, newCaptcha, redeem) {
  if (kind === "image") return byPicture(newCaptcha, redeem);
  const [{ captchaId, pow }] = await Promise.all([newCaptcha(), loadWidget()]);
  const answer = await work(pow);
  return answer && redeem({ captchaId, answer });
}

/**
 * @param {NewCaptcha} newCaptcha
 * @param {Redeem} redeem
 */
async function byPicture(newCaptcha, redeem) {
  let captcha = await newCaptcha();
  const image = h("img.puzzle", { src: captcha.image, alt: t("picture") });
  const answer = field("answer", t("answer"), { inputmode: "numeric", autocomplete: "off", maxlength: 12, autofocus: true });
  const fault = alertLine();

  async function replace() {
    captcha = await newCaptcha();
    image.src = captcha.image;
    Object.assign(inputOf(answer), { value: "" }).focus();
  }

  const fields = [image, actionButton("button.link", t("another"), fault, replace), answer, fault];
  return ask(checkText("title"), (finish) => form(fields, common("continue"), async (typed) => {
    try {
      finish(await redeem({ captchaId: captcha.captchaId, answer: typed.answer }));
    } catch (error) {
      // A captcha allows one try.
      await replace();
      throw error;
    }
  }));
}
