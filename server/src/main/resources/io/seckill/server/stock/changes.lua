-- Put before the scripts that apply the ledger's lines, which GateCodec.java writes.

local function applyLines(gate, text)
  local campaign = redis.call('HEXISTS', gate, 'campaign') == 1

  local function tally(sale, shopper, units)
    if campaign then
      local _, startsAt = readTerms(redis.call('HGET', gate, 'terms:' .. sale))
      redis.call('HINCRBY', gate .. ':tallies', whole(startsAt) .. ':' .. shopper, units)
      redis.call('HINCRBY', gate .. ':tallies', shopper, units)
    end
  end

  -- A late line must not touch a newer purchase, so a marker changes only if it names the order.
  local function markerOf(sale, shopper, serial)
    local marker = redis.call('HGET', gate .. ':holders:' .. sale, shopper)
    return marker and string.sub(marker, 1, 16) == serial and marker
  end

  -- A live order answers its purchase's repeats by its marker, so a key is kept only from when the order ends.
  local function keepKey(sale, shopper, order)
    local key = string.match(order, '#%x+')
    if key then
      redis.call('HSET', gate .. ':lapses:' .. sale, shopper .. key, 1)
      redis.call('HSETNX', gate .. ':lapses:' .. sale, shopper, 0)
    end
  end

  local waiting = {}
  local function countIfWaiting(sale, marker, sign)
    local status = string.sub(marker, 19, 19)
    if status == ENTERED or status == WAITLISTED then
      waiting[sale] = (waiting[sale] or 0) + sign
    end
  end

  local winners = {}
  for line in string.gmatch(text, '[^\n]+') do
    local verb, sale, first, second, third = string.match(line, '(%S+) ?(%S*) ?(%S*) ?(%S*) ?(%S*)')
    if verb == 'hold' then
      redis.call('HSET', gate .. ':holders:' .. sale, first, second)
      tally(sale, first, tonumber(string.sub(second, 17, 18), 16))
      countIfWaiting(sale, second, 1)
      winners[#winners + 1] = first
    elseif verb == 'had' then
      keepKey(sale, first, second)
      winners[#winners + 1] = first
    elseif verb == 'drop' then
      local marker = markerOf(sale, first, second)
      if marker then
        redis.call('HDEL', gate .. ':holders:' .. sale, first)
        tally(sale, first, -(tonumber(string.sub(marker, 17, 18), 16) % WAITS))
        countIfWaiting(sale, marker, -1)
        keepKey(sale, first, marker)
      end
    elseif verb == 'mark' then
      local marker = markerOf(sale, first, second)
      if marker then
        redis.call('HSET', gate .. ':holders:' .. sale, first, withStatus(marker, third))
        countIfWaiting(sale, marker, -1)
      end
    elseif verb == 'lapse' then
      redis.call('HINCRBY', gate .. ':lapses:' .. sale, first, 1)
    elseif verb == 'add' then
      if redis.call('HGET', gate, 'available:' .. sale) == '0' then
        redis.call('HSET', gate, 'buyableAt:' .. sale, whole(now + LEASE_OUTLIVED_MILLIS))
      end
      redis.call('HINCRBY', gate, 'available:' .. sale, first)
    elseif verb == 'terms' then
      redis.call('HSET', gate, 'terms:' .. sale, string.sub(line, #verb + #sale + 3))
    elseif verb == 'limits' then
      redis.call('HSET', gate, 'slotLimit', sale, 'campaignLimit', first)
      if second == 'sizes' then
        redis.call('HSET', gate, 'sizes', 1)
      end
    end
  end
  for sale, change in pairs(waiting) do
    redis.call('HINCRBY', gate, 'waiting:' .. sale, whole(change))
  end
  if #winners > 0 then
    redis.call('APPEND', gate .. ':winners', table.concat(winners, ' ') .. ' ')
  end
end
