// A sale for those with a code or on a list, throughout or until it opens to everyone.
import { fill, h } from "../core/dom.js";
import { field, form } from "../core/form.js";
import { ApiError } from "../core/http.js";
import { call, signedIn } from "../core/session.js";
import { recall, remember } from "../core/storage.js";
import { dateAndTime, words } from "../core/text.js";
import { codeKey, withCode } from "./path.js";

const t = words({
  admitted: ["You have access to this sale.", "您已获得本次活动的参与资格。"],
  forCodes: ["This sale is for shoppers with an access code.", "本次活动仅限持有专享码的顾客。"],
  forGuests: ["This sale is for invited shoppers.", "本次活动仅限受邀顾客。"],
  forBoth: ["This sale is for invited shoppers and those with an access code.", "本次活动仅限受邀顾客和持有专享码的顾客。"],
  notInvited: ["Your account is not on the list.", "您的账号不在邀请名单中。"],
  publicAt: ["It opens to everyone at {time}.", "{time} 起对所有人开放。"],
  code: ["Access code", "专享码"],
  use: ["Use the code", "使用专享码"],
  "field.accessCode": ["That code is not valid for this sale.", "该专享码不适用于本次活动。"],
});

/**
 * Says who may buy and whether this shopper may, and takes a code.
 * @param {Element} holder
 * @param {Sale} sale
 * @param {() => void} admit
 */
export async function showAccess(holder, sale, admit) {
  /** @param {string | null} code */
  async function tryCode(code) {
    const { admitted } = await call("GET", `/api/sales/${sale.id}/my-access${withCode(code)}`, { patient: true });
    if (!admitted) return false;
    remember(codeKey(sale), code);
    fill(holder, h("p.notice.good", { role: "status" }, t("admitted")));
    admit();
    return true;
  }

  const known = recall(codeKey(sale));
  if (signedIn() && (await tryCode(known))) return;
  const rules = [
    t(sale.takesCode ? (sale.hasGuestList ? "forBoth" : "forCodes") : "forGuests"),
    signedIn() && !sale.takesCode && t("notInvited"),
    sale.publicAt && t("publicAt", { time: dateAndTime(sale.publicAt) }),
  ];
  const code = field("accessCode", t("code"), { value: known, autocomplete: "off", autocapitalize: "characters", maxlength: 64 });
  fill(holder,
    h("p.hint", null, rules.filter(Boolean).join(" ")),
    signedIn() && sale.takesCode && form(code, t("use"), async ({ accessCode }) => {
      if (!(await tryCode(accessCode))) throw new ApiError({ code: "bad_field", field: "accessCode" });
    }));
}
