-- Tries a verification code, which is gone once it is right or has had its tries.
-- KEYS: the code, as "tries left:hash". ARGV: the hash of what was typed. Result: {1} if it is right, else {0}.
local tries, hash = string.match(redis.call('GET', KEYS[1]) or '', '^(%d+):(.+)$')
if not tries then
  return {0}
end
if hash == ARGV[1] or tries == '1' then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], (tries - 1) .. ':' .. hash, 'KEEPTTL')
end
return {hash == ARGV[1] and 1 or 0}
