// The shopper's orders, newest first.
import { fill, h } from "./dom.js";
import { form } from "./form.js";
import { OrderCard } from "./order.js";
import { call } from "./session.js";
import { emptyState, main, setTitle, start } from "./shell.js";
import { t } from "./text.js";

const load = (cursor) => call("GET", `/api/orders?limit=20${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ""}`);

start(load, (first) => {
  const list = h("ul.stack");
  let next;
  const older = form([], t("olderOrders"), async () => append(await load(next)));

  function append(page) {
    list.append(...page.items.map((order) => h("li.panel", null, new OrderCard(order, { inList: true }).element)));
    next = page.next;
    older.hidden = !next;
  }

  setTitle(t("orders"));
  append(first);
  fill(main, h("div.narrow.stack", null,
    h("h1", null, t("orders")),
    first.items.length > 0 ? list : emptyState("bag", t("noOrders")),
    older));
});
