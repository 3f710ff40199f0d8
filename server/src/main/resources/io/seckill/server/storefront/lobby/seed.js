// A seed's hash proves something only if it was noted before the draw, so the browser notes it with the entry.
import { recall, remember } from "../core/storage.js";

/**
 * Null on a plain http page, where a browser does not hash.
 * @param {string} text
 */
export async function sha256(text) {
  if (!isSecureContext) return null;
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} saleId
 * @returns {string | null}
 */
export const keptSeedHash = (saleId) => recall(`seed.${saleId}`);

/**
 * The first one stands.
 * @param {string} saleId
 * @param {string} seedHash
 */
export const keepSeedHash = (saleId, seedHash) => remember(`seed.${saleId}`, keptSeedHash(saleId) ?? seedHash);

/**
 * Whether the key that orders the line follows from the seed whose hash was kept. Null if that cannot be told.
 * @param {SizeLine} line
 */
export async function keyIsPromised({ saleId, seed, listHash, key }) {
  const kept = keptSeedHash(saleId);
  const hash = kept && seed && (await sha256(seed));
  return hash ? hash === kept && key === (await sha256(`${seed}\n${listHash}\n`)) : null;
}
