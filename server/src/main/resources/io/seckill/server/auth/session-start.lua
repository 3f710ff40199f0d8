-- Records new sessions. An account is a hash from session id to "token hash:previous hash:second of the last renewal".
-- KEYS: each session's account. ARGV: the lifetime in seconds, the most sessions an account keeps, then each session's
-- id and token hash. A full account loses the session that has gone longest without renewal.
local now = redis.call('TIME')[1]
for i, key in ipairs(KEYS) do
  if redis.call('HLEN', key) >= tonumber(ARGV[2]) then
    local sessions = redis.call('HGETALL', key)
    local stalest, stalestAt = nil, math.huge
    for j = 1, #sessions, 2 do
      local renewedAt = tonumber(string.match(sessions[j + 1], '%d+$'))
      if renewedAt < stalestAt then
        stalest, stalestAt = sessions[j], renewedAt
      end
    end
    redis.call('HDEL', key, stalest)
  end
  redis.call('HSET', key, ARGV[2 * i + 1], ARGV[2 * i + 2] .. '::' .. now)
  redis.call('EXPIRE', key, ARGV[1])
end
return {}
