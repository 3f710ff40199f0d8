// Android shows a notification only through a service worker. This one controls no page, and leads a tap back to the sale.

addEventListener("notificationclick", (/** @type {any} */ event) => {
  const { clients } = /** @type {any} */ (self);
  const address = event.notification.data;
  event.notification.close();
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then((/** @type {any[]} */ tabs) =>
    tabs.find((tab) => tab.url === address)?.focus() ?? clients.openWindow(address)));
});
