-- Shoppers' live orders. It writes nothing.
-- KEYS    the gate, its outbox, winners and tallies, and the sale's holders
-- ARGV    the shoppers
-- Result  {1 if the gate is usable, and for each shopper the marker or ''}

local meta = redis.call('HMGET', KEYS[1], 'run', 'shut')
local result, unsettled = {usable(meta[1], meta[2]) and 1 or 0}, {}
for i, marker in ipairs(redis.call('HMGET', KEYS[5], unpack(ARGV))) do
  result[i + 1] = marker and withTrueStatus(KEYS[2], marker, unsettled) or ''
end
return result
