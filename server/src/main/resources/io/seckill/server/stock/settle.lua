-- Takes entries that MySQL has out of the outbox.
-- KEYS    a gate for each entry
-- ARGV    for each entry: its epoch, number and weight
-- Keeps   an entry of another epoch, or one settled before, changes nothing.

for i, gate in ipairs(KEYS) do
  if redis.call('HGET', gate, 'epoch') == ARGV[3 * i - 2]
    and redis.call('XDEL', gate .. ':outbox', ARGV[3 * i - 1] .. '-0') == 1 then
    redis.call('HINCRBY', gate, 'backlog', -ARGV[3 * i])
  end
end
return {}
