-- Swaps a session's refresh token for the next, so that each works once.
-- KEYS: the account. ARGV: the session's id, the hash shown, the next hash, the lifetime and the grace in seconds.
-- Result: {'renewed'}, {'refused'}, or {'stolen'} when the token before the present one comes back after the grace.
local current, previous, renewedAt = string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '', '^(%x+):(%x*):(%d+)$')
local now = redis.call('TIME')[1]
if not current or now - renewedAt > tonumber(ARGV[4]) then
  return {'refused'}
end
if ARGV[2] == current then
  redis.call('HSET', KEYS[1], ARGV[1], ARGV[3] .. ':' .. current .. ':' .. now)
  redis.call('EXPIRE', KEYS[1], ARGV[4])
  return {'renewed'}
end
if ARGV[2] == previous and now - renewedAt > tonumber(ARGV[5]) then
  return {'stolen'}
end
return {'refused'}
