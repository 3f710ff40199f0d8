-- Uses up the one try of each captcha in a batch.
-- KEYS: for each captcha, the set of those tried that expire in the same minute. ARGV: the seconds that a set is kept,
-- then each captcha's nonce. Result: for each, 1 if this is its first try, else 0.
local first, touched = {}, {}
for i, key in ipairs(KEYS) do
  first[i] = redis.call('SADD', key, ARGV[i + 1])
  touched[key] = true
end
for key in pairs(touched) do
  redis.call('EXPIRE', key, ARGV[1])
end
return first
