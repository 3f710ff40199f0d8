// "Remind me" before a sale, and the page to which a mail's link leads to undo it.
import { alertLine, fill, find, h } from "../core/dom.js";
import { actionButton, form } from "../core/form.js";
import { ApiError, send } from "../core/http.js";
import { call } from "../core/session.js";
import { emptyState, main, setTitle } from "../core/shell.js";
import { words } from "../core/text.js";
import { common } from "../core/words.js";
import { t as saleText } from "./words.js";

const t = words({
  set: ["We will remind you shortly before the start.", "开抢前我们会提醒您。"],
  undo: ["Cancel the reminder", "取消提醒"],
  undoTitle: ["Cancel this reminder?", "取消这条提醒？"],
  undone: ["The reminder is cancelled.", "提醒已取消。"],
  unreachable: ["To be reminded, first add an email or confirm a number in ", "如需提醒，请先添加邮箱或验证手机号："],
  "error.bad_link": ["This link is not valid. Please open it from the message again.", "链接无效，请从通知中重新打开。"],
});

/**
 * @param {Element} holder
 * @param {Sale} sale
 * @param {boolean} asked The shopper has pressed the button already.
 */
export async function showReminder(holder, sale, asked) {
  const path = `/api/sales/${sale.id}/reminder`;
  const fault = alertLine();

  /** @param {"PUT" | "DELETE"} method */
  async function change(method) {
    const known = await call("GET", path);
    if (known.reachable || method === "DELETE") await call(method, path);
    draw(known.reachable && method === "PUT", known.reachable);
    find("button, a", holder).focus();
  }

  /** @param {boolean} wanted */
  function draw(wanted, reachable = true) {
    if (!reachable) return fill(holder, h("p.hint", null, t("unreachable"), h("a", { href: "/account.html" }, common("account"))));
    fill(holder,
      wanted && h("p.notice.good", { role: "status" }, t("set")),
      actionButton("button.button.plain", wanted ? t("undo") : saleText("remind"), fault, () => change(wanted ? "DELETE" : "PUT")),
      fault);
  }

  if (asked) await change("PUT");
  else draw((await call("GET", path)).wanted);
}

/**
 * Opening the link changes nothing, since mail scanners open links too. The token is in the fragment, which is not sent with the page's address.
 * @type {Page}
 */
export async function undoPage() {
  const token = location.hash.slice(1);
  if (!token) throw new ApiError({ code: "bad_link" });
  const undo = form([], t("undo"), async () => {
    await send("POST", `/api/reminders/${encodeURIComponent(token)}/cancel`, { repeatable: true }).catch((error) => {
      throw error.status < 429 ? new ApiError({ code: "bad_link" }) : error;
    });
    fill(main, emptyState("check", t("undone")));
  });
  return () => {
    setTitle(t("undo"));
    fill(main, h("div.narrow.slim.panel.stack", null, h("h1", null, t("undoTitle")), undo));
  };
}
