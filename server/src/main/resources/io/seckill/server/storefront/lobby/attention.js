// Makes a turn hard to miss: a sound, a notification, and a screen that stays on. A browser may lack any of them.

const CHIME_HERTZ = [784, 988, 1319, 784, 988, 1319];
const NOTE_SECONDS = 0.2;
const TAG = "seckill.turn";

/** @type {AudioContext | undefined} */
let audio;

/** @type {Promise<{ close(): void } | undefined> | undefined} */
let shown;

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let lock;

/** A page may make a sound only once it has been touched. */
function unlockSound() {
  audio ??= new AudioContext();
  return audio.resume().catch(console.warn);
}

function chime() {
  const context = audio;
  // A locked context would keep the notes, and play them at the next touch.
  if (context?.state !== "running") return;
  CHIME_HERTZ.forEach((frequency, index) => {
    const from = context.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.5, from).exponentialRampToValueAtTime(0.001, from + 2 * NOTE_SECONDS);
    note.connect(volume).connect(context.destination);
    note.start(from);
    note.stop(from + 2 * NOTE_SECONDS);
  });
}

/** Safari on an iPhone has no notifications. */
// eslint-disable-next-line compat/compat
const permission = () => ("Notification" in window ? Notification.permission : "denied");

/** @returns {"off" | "sound" | "all"} It is off while a tap could switch more on. */
export function alertsOn() {
  if (audio?.state !== "running" || permission() === "default") return "off";
  return permission() === "granted" ? "all" : "sound";
}

export function listenForTouch() {
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, unlockSound, true);
}

/** Plays the sound, so that the shopper can set the volume, and asks for notifications. */
export async function switchOnAlerts() {
  unlockSound().then(chime);
  if (permission() === "default") await Notification.requestPermission();
}

/**
 * @param {string} title
 * @param {NotificationOptions} options
 */
async function notify(title, options) {
  try {
    // eslint-disable-next-line compat/compat
    const notification = new Notification(title, options);
    notification.onclick = () => focus();
    return notification;
  } catch {
    const registration = await navigator.serviceWorker.register("./notify.worker.js");
    const starting = !registration.active && (registration.installing ?? registration.waiting);
    if (starting) await new Promise((resolve) => (starting.onstatechange = () => registration.active && resolve(null)));
    await registration.showNotification(title, options);
    return (await registration.getNotifications({ tag: TAG }))[0];
  }
}

/**
 * @param {string} title
 * @param {string} body
 */
export function ring(title, body) {
  chime();
  if (permission() !== "granted") return;
  shown = notify(title, { body, tag: TAG, requireInteraction: true, data: location.href });
  shown.catch(console.warn);
}

/** Takes back a notification that is no longer true. */
export function hush() {
  shown?.then((notification) => notification?.close(), console.warn);
  shown = undefined;
}

/**
 * A browser ends the lock whenever the page is hidden, so this is also called when it comes back.
 * @param {boolean} wanted
 */
export function keepAwake(wanted) {
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(console.warn);
  } else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}
