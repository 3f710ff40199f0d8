// Every address gets the same page. What is imported here is all that a first visit loads; the rest comes when it is needed.
import { ApiError } from "./core/http.js";
import { start } from "./core/shell.js";
import { home } from "./sale/home.js";
import { salePage } from "./sale/sale.js";

/** @type {Record<string, Page | undefined>} */
const PAGES = {
  "/": home,
  "/sale.html": salePage,
  "/orders.html": async () => (await import("./order/orders.js")).ordersPage(),
  "/account.html": async () => (await import("./account/account.js")).accountPage(),
  "/page.html": async () => (await import("./info/shop-page.js")).shopPage(),
  "/draw.html": async () => (await import("./info/draw.js")).drawPage(),
  "/reminder.html": async () => (await import("./sale/reminder.js")).undoPage(),
};

start(PAGES[location.pathname] ?? (() => Promise.reject(new ApiError({ code: "not_found" }))));
