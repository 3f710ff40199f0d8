// Reads a line's status when told to. It is a worker because a background tab's own timers may run only once a minute.

const ANSWER_MILLIS = 5000;

/** @type {number | undefined} */
let timer;

/** @param {string} address */
async function read(address) {
  const deadline = new AbortController();
  const late = setTimeout(() => deadline.abort(), ANSWER_MILLIS);
  try {
    // Without cookies, since a cache may pass on any request that has them.
    const response = await fetch(address, { credentials: "omit", signal: deadline.signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  } finally {
    clearTimeout(late);
  }
}

// Each message replaces the last. The answer is the status, or null if it could not be had.
onmessage = ({ data: { address, afterMillis } }) => {
  clearTimeout(timer);
  timer = setTimeout(async () => postMessage(await read(address)), afterMillis);
};
