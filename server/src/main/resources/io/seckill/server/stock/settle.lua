-- Takes entries that MySQL has out of the outbox.
-- KEYS    for each gate: its own and its outbox
-- ARGV    for each gate: a count, and for that many entries the epoch, number and weight
-- Keeps   an entry of another epoch, or one settled before, changes nothing.

local at = 1
for key = 1, #KEYS, 2 do
  local gate, outbox = KEYS[key], KEYS[key + 1]
  local epoch, freed = redis.call('HGET', gate, 'epoch'), 0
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
