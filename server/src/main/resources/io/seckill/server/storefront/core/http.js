// Calls to the server, repeated when it is busy or out of reach.
import { find, setText } from "./dom.js";
import { locale } from "./text.js";
import { common } from "./words.js";

const TRIES = 5;
const LONGEST_WAIT_MILLIS = 30_000;
const ANSWER_MILLIS = 15_000;

/** A refusal by the API, or with the code `offline` no answer from it. */
export class ApiError extends Error {
  /** @param {{ code: string, detail?: string, field?: string, status?: number }} problem */
  constructor({ code, detail, field, status }, retryAfterSeconds = 0) {
    super(detail ?? code);
    this.code = code;
    this.field = field;
    this.status = status;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  /** A place in a provider's queue is left to the caller, who has more to say about it. */
  get passing() {
    return this.code !== "payment_queued" && (this.status === 429 || this.status === 503 || this.code === "offline");
  }
}

/**
 * For `catch`: gives null in place of this refusal, and throws any other.
 * @param {string} code
 */
export const nullIf = (code) => (/** @type {ApiError} */ error) => {
  if (error.code !== code) throw error;
  return null;
};

/** @param {number} millis */
export const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/**
 * Up to half as long again, so that a crowd does not come back in step.
 * @param {number} millis
 */
export const jittered = (millis) => millis * (1 + Math.random() / 2);

/** @type {Map<symbol, string>} */
const troubles = new Map();

const showTroubles = () => setText(find("#connection"), [...troubles.values()][0] ?? "");

/**
 * @param {string} method
 * @param {string} path
 * @param {SendOptions} options
 */
async function once(method, path, { body, headers, waitSeconds = 0 }) {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), ANSWER_MILLIS + waitSeconds * 1000);
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers: { "Accept-Language": locale, ...headers, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      signal: deadline.signal,
    });
    answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    throw new ApiError({ code: "offline" });
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  // An error without a code comes from a proxy, which cannot say what became of the request.
  const problem = answer?.code ? answer : { code: "offline" };
  throw new ApiError(problem, Number(response.headers.get("Retry-After")));
}

/**
 * Gives the answer's JSON. After a 429 or a 503 it waits as `Retry-After` says and tries again.
 * @param {string} method
 * @param {string} path
 * @param {SendOptions} options
 * @returns {Promise<any>}
 */
export async function send(method, path, options = {}) {
  const { repeatable = method !== "POST", patient } = options;
  const call = Symbol();
  try {
    for (let tried = 1; ; tried++) {
      try {
        return await once(method, path, options);
      } catch (error) {
        const pause = error.retryAfterSeconds * 1000 || Math.min(500 * 2 ** (tried - 1), 4000);
        const worthIt = patient || (tried < TRIES && pause <= LONGEST_WAIT_MILLIS);
        if (!error.passing || !worthIt || (error.code === "offline" && !repeatable)) throw error;
        troubles.set(call, common(error.code === "offline" ? "reconnecting" : "busy"));
        showTroubles();
        await sleep(jittered(pause));
      }
    }
  } finally {
    troubles.delete(call);
    showTroubles();
  }
}

/**
 * Reads what a page cannot be shown without.
 * @param {string} path
 */
export const read = (path) => send("GET", path, { patient: true });

/**
 * Waits about this long. In a hidden tab it waits on, and it ends early when the shopper comes back.
 * @param {number} millis
 * @returns {Promise<void>}
 */
export function rest(millis) {
  return new Promise((resolve) => {
    const wake = () => {
      if (document.hidden) return;
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", wake);
      resolve();
    };
    const timer = setTimeout(wake, jittered(millis));
    document.addEventListener("visibilitychange", wake);
  });
}
