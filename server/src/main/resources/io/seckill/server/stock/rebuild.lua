-- The steps of building a gate from the ledger.
-- KEYS    the gate, its outbox, winners and tallies, and the holders and lapses of each of its sales
-- ARGV    the step, the builder's token, then the step's own arguments
-- Result  {'ok', the epoch and last entry that the gate had, or 0}; {'live'} or {'newer', epoch} from `shut`;
--         {'taken'} if another builder has the gate
-- Keeps   a usable gate is shut only by force or `outdate`, and a builder that was overtaken writes nothing.

local CLAIM_MILLIS = 3000

local gate, step, token = KEYS[1], ARGV[1], ARGV[2]
local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'fence', 'claimedUntil', 'claimedIn', 'entry')

local function claim()
  redis.call('HSET', gate, 'shut', 1, 'fence', token, 'claimedUntil', whole(now + CLAIM_MILLIS), 'claimedIn', runId)
end

local function erase()
  redis.call('UNLINK', unpack(KEYS))
end

if step == 'erase' then
  erase()
elseif step == 'outdate' then
  -- Overtakes a builder at work, and leaves the gate to the next.
  redis.call('HSET', gate, 'shut', 1, 'fence', '', 'claimedUntil', 0)
elseif step == 'shut' then
  local ledgerEpoch, force = tonumber(ARGV[3]), ARGV[4] == 'force'
  if usable(meta[1], meta[2]) and not force and tonumber(meta[7]) < MAX_ENTRY then
    return {'live'}
  elseif meta[2] and meta[6] == runId and now < tonumber(meta[5]) then
    return {'taken'}
  elseif tonumber(meta[3] or 0) > ledgerEpoch then
    return {'newer', meta[3]}
  end
  claim()
elseif meta[4] ~= token or meta[6] ~= runId then
  return {'taken'}
elseif step == 'renew' then
  claim()
elseif step == 'yield' then
  redis.call('HSET', gate, 'claimedUntil', 0)
elseif step == 'begin' then
  erase()
  claim()
  -- A rebuilt gate numbers its entries from the clock, so that two shops restored from one backup share no order id.
  local firstEntry = ARGV[3] == '1' and 0 or whole(now % 0x8000000)
  redis.call('HSET', gate, 'epoch', ARGV[3], 'change', ARGV[4], 'entry', firstEntry, 'backlog', 0)
  if ARGV[5] == 'campaign' then
    redis.call('HSET', gate, 'campaign', 1)
  end
elseif step == 'load' then
  claim()
  applyLines(gate, ARGV[3])
elseif step == 'open' then
  -- A node may still hold a lease from the gate that this one replaces.
  redis.call('HSET', gate, 'run', runId, 'opensAt', meta[3] == '1' and 0 or whole(now + LEASE_OUTLIVED_MILLIS))
  redis.call('HDEL', gate, 'shut', 'fence', 'claimedUntil', 'claimedIn')
end
return {'ok', meta[3] or '0', meta[7] or '0'}
