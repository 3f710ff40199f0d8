-- Swaps a session's refresh token for the next, so that each works once.
-- KEYS: the session. ARGV: the hash shown, the next hash, the lifetime and the grace in seconds.
-- Result: {'renewed'}, {'refused'}, or {'stolen'} when the token before the present one comes back after the grace.
local session = redis.call('GET', KEYS[1])
if not session then
  return {'refused'}
end
local current, previous, renewedAt = string.match(session, '^([^:]+):?([^:]*):?(%d*)$')
local now = tonumber(redis.call('TIME')[1])
if ARGV[1] == current then
  redis.call('SET', KEYS[1], ARGV[2] .. ':' .. current .. ':' .. now, 'EX', ARGV[3])
  return {'renewed'}
end
if ARGV[1] == previous and now - tonumber(renewedAt) > tonumber(ARGV[4]) then
  return {'stolen'}
end
return {'refused'}
