-- Shoppers' live orders. It writes nothing.
-- KEYS    the gate, its outbox, winners and tallies, and the sale's holders
-- ARGV    the shoppers
-- Result  {1 if the gate is usable, and for each shopper the marker, or 'elsewhere' if they have a live order only in
--         another of the campaign's sales, or ''}

local meta = redis.call('HMGET', KEYS[1], 'run', 'shut', 'campaign')
local tallies = meta[3] and redis.call('HMGET', KEYS[4], unpack(ARGV)) or {}
local result, unsettled = {usable(meta[1], meta[2]) and 1 or 0}, {}
for i, marker in ipairs(redis.call('HMGET', KEYS[5], unpack(ARGV))) do
  local elsewhere = tonumber(tallies[i] or 0) > 0
  result[i + 1] = marker and withTrueStatus(KEYS[2], marker, unsettled) or elsewhere and 'elsewhere' or ''
end
return result
