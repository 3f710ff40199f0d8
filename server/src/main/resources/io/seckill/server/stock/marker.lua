-- A shopper's live order. It writes nothing.
-- KEYS    the gate
-- ARGV    the sale, the shopper
-- Result  {1 if the gate is usable, the marker or ''}

local gate = KEYS[1]
local marker = redis.call('HGET', gate .. ':holders:' .. ARGV[1], ARGV[2])
local meta = redis.call('HMGET', gate, 'run', 'shut')
return {usable(meta[1], meta[2]) and 1 or 0, marker and withTrueStatus(gate, marker, {}) or ''}
