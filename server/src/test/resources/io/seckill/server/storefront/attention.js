// Runs before a page's own scripts, and notes each way in which the page calls for attention. The real ones still happen.

const called = (globalThis.called = { notes: 0, notifications: [], wakeLocks: 0 });

const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (...given) {
  called.notes++;
  start.apply(this, given);
};

globalThis.Notification = class extends Notification {
  constructor(title, options) {
    if (globalThis.asOnAndroid) throw new TypeError("Illegal constructor");
    super(title, options);
    called.notifications.push(title);
  }
};

// Polling getNotifications instead would race with their showing.
const { showNotification } = ServiceWorkerRegistration.prototype;
ServiceWorkerRegistration.prototype.showNotification = async function (title, options) {
  await showNotification.call(this, title, options);
  called.notifications.push(title);
};

const { request } = WakeLock.prototype;
WakeLock.prototype.request = function (type) {
  called.wakeLocks++;
  return request.call(this, type);
};
