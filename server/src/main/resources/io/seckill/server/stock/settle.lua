-- Takes entries that MySQL has out of the outbox.
-- KEYS    the gates
-- ARGV    for each gate: a count, and for that many entries the epoch, number and weight
-- Keeps   an entry of another epoch, or one settled before, changes nothing.

local at = 1
for _, gate in ipairs(KEYS) do
  local epoch, outbox, freed = redis.call('HGET', gate, 'epoch'), gate .. ':outbox', 0
  local last = at + 3 * ARGV[at]
  for i = at + 1, last, 3 do
    if ARGV[i] == epoch and redis.call('XDEL', outbox, ARGV[i + 1] .. '-0') == 1 then
      freed = freed + ARGV[i + 2]
    end
  end
  if freed > 0 then
    redis.call('HINCRBY', gate, 'backlog', -freed)
  end
  at = last + 1
end
return {}
