// Where an entry stands, worked out from the line's public status. Nothing here reads the page or the server.

/** The share of claimed turns that are taken to go unpaid. */
const UNPAID = 0.1;

const MOST_SCENARIOS = 20;

/** @typedef {{ quantity: number, rank?: number | null, score?: string | null, latePlace?: number | null }} Entry */

/**
 * Whether the turns have come to the entry. Those of one quantity have theirs strictly in order.
 * @param {SizeLine} line
 * @param {Entry} entry
 */
export function isReached(line, { quantity, rank, score, latePlace }) {
  const last = line.served.find((each) => each.quantity === quantity);
  if (!last) return false;
  if (latePlace) return latePlace <= (last.latePlace ?? 0);
  if (rank) return rank <= (last.rank ?? Infinity);
  return Boolean(score && (last.score === null || score <= last.score));
}

/**
 * Between the nearest scores whose ranks are public.
 * @param {SizeLine} line
 * @param {string} score
 */
function estimatedRank({ quantiles, served, counts }, score) {
  const step = (/** @type {number} */ index) => Math.floor((index * (counts.lobby - 1)) / Math.max(1, quantiles.length - 1));
  const known = [
    ...quantiles.map((each, index) => ({ score: each, rank: 1 + step(index) })),
    ...served.flatMap((last) => (last.score && last.rank ? { score: last.score, rank: last.rank } : [])),
  ].sort((one, other) => one.rank - other.rank);
  const next = known.findIndex((point) => point.score >= score);
  if (next <= 0) return next === 0 ? 1 : counts.lobby;
  const [from, own, to] = [known[next - 1].score, score, known[next].score].map((hex) => parseInt(hex, 16));
  return known[next - 1].rank + Math.ceil(((known[next].rank - known[next - 1].rank) * (own - from)) / (to - from));
}

/**
 * About how many wait before the entry, or null if nothing is known of its place.
 * @param {SizeLine} line
 * @param {Entry} entry
 */
export function aheadOf(line, entry) {
  const placeOf = (/** @type {Entry} */ { rank, latePlace }) => (latePlace ? line.counts.lobby + latePlace : rank);
  const place = placeOf(entry) ?? (entry.score && estimatedRank(line, entry.score));
  if (!place) return null;
  // Smaller entries may pass a larger one, so only those as large say how far the line has moved for this one.
  const front = Math.max(0, ...line.served.map((last) => (last.quantity >= entry.quantity && placeOf(last)) || 0));
  return Math.max(0, Math.min(place - 1 - front, line.counts.waiting - 1));
}

/**
 * The chance, from 0 to 1, that the turns get past so many more shoppers. A unit passes down the line until someone pays
 * for it. How many of the open turns will be missed is not known, so each share is tried, the lower ones counting more.
 * @param {SizeLine} line
 * @param {number} ahead
 * @param {number} unitsEach What a shopper takes on average.
 */
export function chanceOfTurn({ left, held, counts }, ahead, unitsEach) {
  const open = Math.max(0, counts.turns - counts.claims - counts.walkAways);
  const unpaid = Math.max(0, held / unitsEach - open);
  const steps = Math.min(open, MOST_SCENARIOS);
  let [sum, weights] = [0, 0];
  for (let step = 0; step <= steps; step++) {
    const missed = steps && (open * step) / steps;
    const claimRate = 1 - (counts.walkAways + missed + 1) / (counts.turns + 3);
    const turnsPerUnit = 1 / (claimRate * (1 - UNPAID));
    const claimed = unpaid + open - missed;
    const freed = left / unitsEach + missed + UNPAID * claimed;
    const variance = freed * turnsPerUnit * (turnsPerUnit - 1) + claimed * UNPAID * (1 - UNPAID) * turnsPerUnit ** 2;
    // The logistic curve, at this slope, stands in for the normal one.
    sum += claimRate / (1 + Math.exp((1.7 * (ahead + 0.5 - freed * turnsPerUnit)) / Math.sqrt(variance)));
    weights += claimRate;
  }
  return sum / weights;
}

/**
 * In words, since the sum above is too rough for a percentage.
 * @param {number} chance
 * @returns {"good" | "even" | "slim" | "remote"}
 */
export const oddsOf = (chance) => (chance >= 0.7 ? "good" : chance >= 0.3 ? "even" : chance >= 0.05 ? "slim" : "remote");
