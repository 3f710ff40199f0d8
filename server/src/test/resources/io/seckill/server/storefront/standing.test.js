// Holds what a page works out from the public status to a line that is really played out. StandingTest runs it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { aheadOf, chanceOfTurn, isReached, oddsOf } from "../../../../../../main/resources/io/seckill/server/storefront/lobby/standing.js";

let seed = 19;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
const hex = () => Math.floor(random() * 2 ** 32).toString(16).padStart(8, "0");

/** A drawn lobby whose turns have come to `served`. */
function drawn(lobby, served) {
  const scores = Array.from({ length: lobby }, () => hex() + hex()).sort();
  const points = Math.min(lobby, 33);
  const line = {
    quantiles: Array.from({ length: points }, (_, index) => scores[Math.floor((index * (lobby - 1)) / Math.max(1, points - 1))]),
    served: [{ quantity: 1, rank: served, score: scores[served - 1], latePlace: null }],
    counts: { lobby, waiting: lobby + 5 - served },
  };
  return { scores, line };
}

test("a score alone says exactly whose turn has come, and closely how many are ahead", () => {
  for (const [lobby, served, tolerance] of [[1, 1, 0], [2, 1, 0], [33, 7, 0], [10_000, 200, 30]]) {
    const { scores, line } = drawn(lobby, served);
    scores.forEach((score, index) => {
      assert.equal(isReached(line, { quantity: 1, score }), index < served);
      assert.ok(Math.abs(aheadOf(line, { quantity: 1, score }) - Math.max(0, index - served)) <= tolerance, `${index} of ${lobby}`);
    });
  }
});

test("latecomers come after the lobby, and a larger entry may be passed", () => {
  const { scores, line } = drawn(20, 15);
  assert.equal(isReached(line, { quantity: 1, latePlace: 1 }), false);
  assert.equal(aheadOf(line, { quantity: 1, latePlace: 3 }), 7);
  assert.equal(isReached(line, { quantity: 2, score: scores[3] }), false);
  assert.equal(aheadOf(line, { quantity: 1 }), null);

  line.served = [{ quantity: 1, rank: null, score: null, latePlace: 2 }];
  const entries = [{ rank: 20 }, { score: scores[19] }, { latePlace: 2 }, { latePlace: 3 }];
  assert.deepEqual(entries.map((entry) => isReached(line, { quantity: 1, ...entry })), [true, true, true, false]);
});

test("each word for the odds comes true about as often as it says", () => {
  const outcomes = { good: [], even: [], slim: [], remote: [] };
  for (let drop = 0; drop < 4000; drop++) {
    const units = Math.ceil(200 ** random());
    const walkAway = 0.7 * random();
    let turns = 0;
    for (let sold = 0; sold < units; turns++) if (random() > walkAway && random() > 0.1) sold++;
    const ahead = Math.floor(units * 8 * random() ** 3);
    const line = { left: 0, held: units, counts: { turns: units, claims: 0, walkAways: 0 } };
    outcomes[oddsOf(chanceOfTurn(line, ahead, 1))].push(turns > units + ahead);
  }
  const bounds = { good: [0.7, 1], even: [0.3, 0.7], slim: [0.05, 0.3], remote: [0, 0.05] };
  for (const [odds, [least, most]] of Object.entries(bounds)) {
    const share = outcomes[odds].filter(Boolean).length / outcomes[odds].length;
    assert.ok(share >= least && share <= most, `${odds}: ${share}`);
  }
});

test("the odds fall as turns are claimed and paid", () => {
  const odds = (held, claims) => oddsOf(chanceOfTurn({ left: 0, held, counts: { turns: 100, claims, walkAways: 0 } }, 12, 1));
  assert.deepEqual([odds(100, 0), odds(5, 100)], ["good", "remote"]);
});
