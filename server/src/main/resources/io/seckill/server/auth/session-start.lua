-- Records new sessions.
-- KEYS: one per session. ARGV: their lifetime in seconds, then the hash of each one's refresh token.
-- A session is "current hash", or "current hash:previous hash:second of the renewal".
for i, key in ipairs(KEYS) do
  redis.call('SET', key, ARGV[i + 1], 'EX', ARGV[1])
end
return {}
