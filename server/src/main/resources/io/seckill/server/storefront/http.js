// Calls to the server, repeated when it is busy or out of reach.
import { setText } from "./dom.js";
import { t } from "./text.js";

const TRIES = 5;
const LONGEST_WAIT_MILLIS = 30_000;
const ANSWER_MILLIS = 15_000;

/** A refusal by the API, or with the code `offline` no answer from it. */
export class ApiError extends Error {
  constructor({ code, detail, field, status }, retryAfterSeconds) {
    super(detail ?? code);
    Object.assign(this, { code, field, status, retryAfterSeconds });
  }

  get passing() {
    return this.status === 429 || this.status === 503 || this.code === "offline";
  }
}

export const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Up to half as long again, so that a crowd does not come back in step. */
export const jittered = (millis) => millis * (1 + Math.random() / 2);

const troubles = new Map();

function showTrouble(call, error) {
  if (error) troubles.set(call, t(error.code === "offline" ? "reconnecting" : "busy"));
  else troubles.delete(call);
  setText(document.getElementById("connection"), [...troubles.values()][0] ?? "");
}

async function once(method, path, body, waitSeconds) {
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers: body && { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(ANSWER_MILLIS + waitSeconds * 1000),
    });
    answer = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    throw new ApiError({ code: "offline" });
  }
  if (response.ok) return answer;
  // An error without a code comes from a proxy, which cannot say what became of the request.
  const problem = answer?.code ? answer : { code: "offline", status: response.status };
  throw new ApiError(problem, Number(response.headers.get("Retry-After")));
}

/**
 * Gives the answer's JSON. After a 429 or a 503 it waits as `Retry-After` says and tries again; after no answer it
 * does so only for a `repeatable` call. A `patient` call goes on until it has a real answer.
 */
export async function send(method, path, options = {}) {
  const { body, repeatable = method !== "POST", patient = false, waitSeconds = 0 } = options;
  const call = Symbol(path);
  try {
    for (let tried = 1; ; tried++) {
      try {
        return await once(method, path, body, waitSeconds);
      } catch (error) {
        const pause = error.retryAfterSeconds * 1000 || Math.min(500 * 2 ** (tried - 1), 4000);
        const worthIt = patient || (tried < TRIES && pause <= LONGEST_WAIT_MILLIS);
        if (!error.passing || !worthIt || (error.code === "offline" && !repeatable)) throw error;
        showTrouble(call, error);
        await sleep(jittered(pause));
      }
    }
  } finally {
    showTrouble(call, null);
  }
}

/** Waits about this long. In a hidden tab it waits on, and it ends early when the shopper comes back. */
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
