// Who is signed in. The tokens are in HttpOnly cookies; the browser keeps only a note that there are some, and whose.
import { send } from "./http.js";
import { forgetAll, recall, remember } from "./storage.js";

// Random, so that a waiting crowd renews over a minute and not all at the start.
const RENEW_AHEAD_MILLIS = 60_000 * (1 + Math.random());

/** @returns {{ lapsesAt: number, id?: string } | null} */
const noted = () => recall("session");

/** The account that this page was drawn for. Each call names it, and the server refuses to act as another. */
let account = noted()?.id;

/** @type {Promise<void> | null} */
let renewal = null;

let changed = () => {};

export const signedIn = () => noted() !== null;

export const signInAddress = () => `/account.html?next=${encodeURIComponent(location.pathname + location.search)}`;

/**
 * Takes the answer to any way of signing in, or null on leaving. What the last shopper was buying is forgotten.
 * @param {{ expiresIn: number } | null} session
 */
export function switchTo(session) {
  forgetAll("purchase.");
  account = undefined;
  note(session);
}

/** @param {{ expiresIn: number } | null} session */
function note(session) {
  remember("session", session && { lapsesAt: Date.now() + session.expiresIn * 1000, id: account });
}

/**
 * Asks whose the cookies are, and makes the page theirs.
 * @returns {Promise<Account>}
 */
export async function identify() {
  account = undefined;
  const me = await call("GET", "/api/me");
  if (noted()?.id !== me.id) forgetAll("purchase.");
  account = me.id;
  remember("session", { lapsesAt: 0, ...noted(), id: account });
  return me;
}

/**
 * Tells `listener` when the browser is no longer signed in as this page's account.
 * @param {() => void} listener
 */
export function watchAccount(listener) {
  changed = listener;
  const compare = () => {
    const session = noted();
    if (account && (!session || (session.id ?? account) !== account)) changed();
    else account ??= session?.id;
  };
  addEventListener("storage", compare);
  addEventListener("pageshow", compare);
  if (signedIn() && !account) identify().catch(console.warn);
}

/** @type {typeof send} */
async function sendAsAccount(method, path, options) {
  try {
    return await send(method, path, { ...options, headers: { ...options?.headers, ...(account && { "Seckill-Account": account }) } });
  } catch (error) {
    if (error.code === "account_changed") changed();
    throw error;
  }
}

/**
 * A refresh token works once, so calls and tabs take turns, and a latecomer finds the work done.
 * @param {number | undefined} lapsesAt Of the token that is to be replaced.
 * @param {boolean} [patient]
 */
function renew(lapsesAt, patient) {
  const unlessRenewed = async () => {
    if (noted()?.lapsesAt !== lapsesAt) return;
    try {
      note(await sendAsAccount("POST", "/api/sessions/refresh", { body: {}, repeatable: true, patient }));
    } catch (error) {
      if (error.status === 401) note(null);
      throw error;
    }
  };
  // Before Safari 15.2 there are no locks, and two tabs rely on the server's 30 s of grace.
  // eslint-disable-next-line compat/compat
  renewal ??= (navigator.locks?.request("seckill.session", unlessRenewed) ?? unlessRenewed()).finally(() => (renewal = null));
  return renewal;
}

/** Renews ahead of need, so that the click at the start is not held up by it. */
export async function keepFresh() {
  const session = noted();
  if (session && session.lapsesAt - Date.now() < RENEW_AHEAD_MILLIS) await renew(session.lapsesAt);
}

/**
 * `send`, as the shopper.
 * @type {typeof send}
 */
export async function call(method, path, options) {
  const session = noted();
  try {
    return await sendAsAccount(method, path, options);
  } catch (error) {
    if (error.code !== "unauthenticated") throw error;
    await renew(session?.lapsesAt, options?.patient);
    return sendAsAccount(method, path, options);
  }
}
