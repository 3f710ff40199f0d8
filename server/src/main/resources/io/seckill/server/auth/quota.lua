-- Token buckets that all nodes share, for a batch of requests. A key holds the millisecond, with its fraction, at which
-- its bucket will be full again.
-- KEYS: each request's buckets. ARGV, for each request: 'take' or 'adjust', the tokens (negative gives them back), the
-- number of its buckets, and for each of those the microseconds that a token takes to refill, and its size.
-- Result, for each request: the place of its first bucket that is short, and the milliseconds until none is; or 0, 0.
-- 'take' takes from every bucket or from none. 'adjust' never refuses.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local fullAt, changed, result = {}, {}, {}
local keysRead, at = 0, 1
while at <= #ARGV do
  local mode, tokens, buckets = ARGV[at], tonumber(ARGV[at + 1]), tonumber(ARGV[at + 2])
  local after, short, wait = {}, 0, 0
  for i = 1, buckets do
    local key, refill, size = KEYS[keysRead + i], tonumber(ARGV[at + 2 * i + 1]), tonumber(ARGV[at + 2 * i + 2])
    fullAt[key] = fullAt[key] or math.floor((redis.call('GET', key) or 0) * 1000 + 0.5)
    local emptyAt = now + size * refill
    local wanted = math.max(now, fullAt[key]) + tokens * refill
    if mode == 'take' and wanted > emptyAt then
      short = short == 0 and i or short
      wait = math.max(wait, wanted - emptyAt)
    end
    after[key] = math.min(wanted, emptyAt)
  end
  if short == 0 then
    for key, value in pairs(after) do
      fullAt[key], changed[key] = value, true
    end
  end
  result[#result + 1] = short
  result[#result + 1] = math.ceil(wait / 1000)
  keysRead, at = keysRead + buckets, at + 3 + 2 * buckets
end
for key in pairs(changed) do
  if fullAt[key] > now then
    local lasts = string.format('%d', math.ceil((fullAt[key] - now) / 1000))
    redis.call('SET', key, string.format('%.3f', fullAt[key] / 1000), 'PX', lasts)
  else
    redis.call('DEL', key)
  end
end
return result
