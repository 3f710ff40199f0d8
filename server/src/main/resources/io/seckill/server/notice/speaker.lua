-- Chooses the one node that tells staff of MySQL's troubles, and keeps what it has told for its successor.
-- KEYS: the speaker, what has been told. ARGV: this node, the lease in milliseconds, what this node has told.
-- Gives {1, what has been told} to the speaker and {0, ''} to the others.
local speaker = redis.call('GET', KEYS[1])
if speaker and speaker ~= ARGV[1] then
  return {0, ''}
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
local told = redis.call('HMGET', KEYS[2], 'node', 'alert')
if told[1] and told[1] ~= ARGV[1] then
  redis.call('HSET', KEYS[2], 'node', ARGV[1])
  return {1, told[2]}
end
redis.call('HSET', KEYS[2], 'node', ARGV[1], 'alert', ARGV[3])
redis.call('PEXPIRE', KEYS[2], 86400000)
return {1, ARGV[3]}
