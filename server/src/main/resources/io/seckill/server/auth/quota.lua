-- Token buckets that all nodes share. A key holds the millisecond at which its bucket will be full again.
-- KEYS: the buckets. ARGV: 'take' or 'adjust', the tokens (negative gives them back), then for each bucket the
-- milliseconds that a token takes to refill, and its size.
-- Result: {milliseconds to wait}. 'take' takes from every bucket and gives 0, or from none; 'adjust' never refuses.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local fullAt, wait = {}, 0
for i, key in ipairs(KEYS) do
  local refill, size = tonumber(ARGV[2 * i + 1]), tonumber(ARGV[2 * i + 2])
  local emptyAt = now + size * refill
  local wanted = math.max(now, tonumber(redis.call('GET', key) or 0)) + ARGV[2] * refill
  wait = math.max(wait, wanted - emptyAt)
  fullAt[i] = math.min(wanted, emptyAt)
end
if ARGV[1] == 'take' and wait > 0 then
  return {wait}
end
for i, key in ipairs(KEYS) do
  if fullAt[i] > now then
    redis.call('SET', key, string.format('%d', fullAt[i]), 'PX', string.format('%d', fullAt[i] - now))
  else
    redis.call('DEL', key)
  end
end
return {0}
