-- Stores and tries a batch of verification codes. A code is gone once it is right or has had its tries.
-- KEYS: the codes, each kept as "tries left:hash:language". ARGV: the seconds that a code lasts, then for each key 'put'
-- and the value, or 'try' and the hash of what was typed. Result: for each, the language if a try was right, else ''.
local result = {}
for i, key in ipairs(KEYS) do
  local given = ARGV[2 * i + 1]
  result[i] = ''
  if ARGV[2 * i] == 'put' then
    redis.call('SET', key, given, 'EX', ARGV[1])
  else
    local tries, hash, language = string.match(redis.call('GET', key) or '', '^(%d+):(%x+):(%a+)$')
    if hash == given then
      redis.call('DEL', key)
      result[i] = language
    elseif tries == '1' then
      redis.call('DEL', key)
    elseif tries then
      redis.call('SET', key, (tries - 1) .. ':' .. hash .. ':' .. language, 'KEEPTTL')
    end
  end
end
return result
