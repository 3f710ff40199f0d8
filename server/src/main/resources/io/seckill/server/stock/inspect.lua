-- One sale's stock and its gate's outbox at one instant, for the audit. It writes nothing.
-- KEYS    the gate, its outbox
-- ARGV    the sale
-- Result  {1 if the gate is usable, epoch, change, last entry, available, the outbox's entries...}

local gate = KEYS[1]
local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'change', 'entry', 'available:' .. ARGV[1])
local result = {usable(meta[1], meta[2]) and 1 or 0}
for i = 3, 6 do
  result[i - 1] = tonumber(meta[i] or 0)
end
for _, entry in ipairs(redis.call('XRANGE', KEYS[2], '-', '+')) do
  result[#result + 1] = entry[2][2]
end
return result
