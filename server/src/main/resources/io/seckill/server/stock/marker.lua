-- A shopper's live order. It writes nothing.
-- KEYS    the gate, its outbox, winners and tallies, and the sale's holders
-- ARGV    the shopper
-- Result  {1 if the gate is usable, the marker or ''}

local gate = KEYS[1]
local marker = redis.call('HGET', KEYS[5], ARGV[1])
local meta = redis.call('HMGET', gate, 'run', 'shut')
return {usable(meta[1], meta[2]) and 1 or 0, marker and withTrueStatus(KEYS[2], marker, {}) or ''}
