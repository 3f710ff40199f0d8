-- Takes units off sale, as an outbox entry like any purchase.
-- KEYS    the gate, its outbox
-- ARGV    the sale, the operation's id, the units
-- Result  {'done'}, {'short', units available}, {'ended'} or {'unusable'}
-- Keeps   an operation takes units once, and never after the sale's outbox may have been drained for the last time.

local gate, sale, operation, units = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local done = 'withdrawn:' .. sale .. ':' .. operation
local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'entry', 'backlog', 'available:' .. sale, done,
  'terms:' .. sale)
if not (usable(meta[1], meta[2]) and meta[6]) then
  return {'unusable'}
elseif meta[7] then
  return {'done'}
elseif readTerms(meta[8]) == 'ended' then
  return {'ended'}
elseif tonumber(meta[6]) < units then
  return {'short', meta[6]}
end
appendEntry(gate, KEYS[2], sale, meta[3], meta[4] + 1, 'W ' .. operation .. ' ' .. units)
redis.call('HSET', gate, 'entry', meta[4] + 1, 'backlog', meta[5] + 1, 'available:' .. sale, meta[6] - units, done, 1)
return {'done'}
