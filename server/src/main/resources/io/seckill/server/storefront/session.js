// Who is signed in. The tokens are in HttpOnly cookies; the browser keeps only a note that there are some.
import { send } from "./http.js";
import { forgetAll, recall, remember } from "./storage.js";

// Random, so that a waiting crowd renews over a minute and not all at the start.
const RENEW_AHEAD_MILLIS = 60_000 * (1 + Math.random());

let renewal = null;

export const signedIn = () => recall("session") !== null;

export const signInAddress = () => `/account.html?next=${encodeURIComponent(location.pathname + location.search)}`;

function note(session) {
  remember("session", session && { lapsesAt: Date.now() + session.expiresIn * 1000 });
}

/** Takes the answer to any way of signing in, or null on leaving. What the last shopper was buying is forgotten. */
export function switchTo(session) {
  forgetAll("purchase.");
  note(session);
}

/** A refresh token works once, so calls and tabs take turns, and a latecomer finds the work done. */
function renew(stale, patient) {
  const unlessRenewed = async () => {
    if (recall("session")?.lapsesAt !== stale?.lapsesAt) return;
    try {
      note(await send("POST", "/api/sessions/refresh", { body: {}, repeatable: true, patient }));
    } catch (error) {
      if (error.status === 401) note(null);
      throw error;
    }
  };
  renewal ??= (navigator.locks?.request("seckill.session", unlessRenewed) ?? unlessRenewed())
    .finally(() => (renewal = null));
  return renewal;
}

/** Renews ahead of need, so that the click at the start is not held up by it. */
export async function keepFresh() {
  const session = recall("session");
  if (session && session.lapsesAt - Date.now() < RENEW_AHEAD_MILLIS) await renew(session, false);
}

/** `send`, as the shopper. */
export async function call(method, path, options = {}) {
  const session = recall("session");
  try {
    return await send(method, path, options);
  } catch (error) {
    if (error.code !== "unauthenticated") throw error;
    await renew(session, options.patient);
    return send(method, path, options);
  }
}
