-- Applies the ledger's changes.
-- KEYS    the gate, its outbox, winners and tallies, and the holders and lapses of each sale that the lines name
-- ARGV    for each change: its number and its lines
-- Result  {the number of the last change applied}, or {-1} if the gate must be rebuilt
-- Keeps   changes apply once each, in order.

local gate = KEYS[1]
local meta = redis.call('HMGET', gate, 'run', 'shut', 'change')
if not usable(meta[1], meta[2]) then
  return {-1}
end
local applied = tonumber(meta[3])
for i = 1, #ARGV, 2 do
  if tonumber(ARGV[i]) == applied + 1 then
    applyLines(gate, ARGV[i + 1])
    applied = applied + 1
    redis.call('HSET', gate, 'change', ARGV[i])
  end
end
return {applied}
