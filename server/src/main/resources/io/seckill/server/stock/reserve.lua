-- Decides a batch of purchases, as books/Eligibility would.
-- KEYS    for each group of attempts: the gate, its outbox, winners and tallies, and the sale's holders and lapses
-- ARGV    the backlog's limit, the most orders in a draw or on a waitlist; then for each group: the sale, a count, that many shoppers, that many tickets
--         A ticket is 7 hex digits, then #KEY if the purchase has a key, then = and the price seen if it names one
-- Result  for each group: a letter per attempt, the winners' serial prefix, the outbox entry, the repeats' markers
-- Keeps   units leave `available` only together with a marker and an outbox entry. It checks first and writes last.

local maxBacklog, maxEntries = tonumber(ARGV[1]), tonumber(ARGV[2])

local function refusalOfAll(state, entersAt, endsAt, opensAt)
  if state == 'ended' or now >= endsAt then
    return ENDED
  elseif state == 'paused' then
    return PAUSED
  elseif now < entersAt then
    return NOT_OPEN
  elseif now < opensAt then
    return BUSY
  end
end

local function decide(key, sale, count, first)
  local gate, outbox, winnersKey, tallies, holdersKey, lapsesKey = unpack(KEYS, key, key + 5)
  local availableField = 'available:' .. sale
  local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'entry', 'backlog', 'opensAt', 'slotLimit',
    'campaignLimit', 'terms:' .. sale, availableField, 'buyableAt:' .. sale, 'campaign', 'sizes')
  if not (usable(meta[1], meta[2]) and meta[9]) or tonumber(meta[4]) >= MAX_ENTRY then
    return {string.rep(UNUSABLE, count), '', '', {}}
  end
  local terms, startsAt, endsAt, maxQuantity, maxLapses, price = readTerms(meta[9])
  local state, entersAt = stateNow(terms, startsAt)
  local presentPrice = '=' .. price
  local refusal = refusalOfAll(state, entersAt, endsAt, tonumber(meta[6]))
  local enters, late = state == 'draw' or state == 'lobby', state == 'sealed' or state == 'line'
  -- A latecomer to a fair start takes no units while anybody waits.
  local behind = late and (state == 'sealed' or tonumber(redis.call('HGET', gate, 'waiting:' .. sale) or 0) > 0)
  local oneEntry = state == 'lobby' and meta[13]
  -- Only where a node may hold a sold-out lease must units that have just been added wait for its end.
  local available = (enters or late or now >= tonumber(meta[11] or 0)) and tonumber(meta[10]) or 0
  local full = tonumber(meta[5]) >= maxBacklog
  local slotLimit, campaignLimit, slot = tonumber(meta[7]), tonumber(meta[8]), meta[12] and whole(startsAt) .. ':'
  local number = whole(meta[4] + 1)
  local prefix = string.format('%04x%07x', meta[3], number)

  local last = first + count - 1
  local markers = redis.call('HMGET', holdersKey, unpack(ARGV, first, last))
  local lapses = redis.call('EXISTS', lapsesKey) == 1 and redis.call('HMGET', lapsesKey, unpack(ARGV, first, last))

  local repeats, unsettled, won, taken, wins, waiters = {}, {}, {}, 0, 0, 0
  -- Made with room for one winner, which is all that most groups have when a crowd is spread over many sales.
  local verdicts, winners, holders, entry = {''}, {''}, {'', ''}, {'', ''}

  for i = 1, count do
    local shopper, ticket, purchase, seen = ARGV[first + i - 1], ARGV[last + i], '', ''
    if #ticket > 7 then
      ticket, purchase, seen = string.match(ticket, '^(%x+)([^=]*)(.*)')
    end
    local lapsed = lapses and lapses[i]
    local verdict
    if lapsed and purchase ~= '' and redis.call('HEXISTS', lapsesKey, shopper .. purchase) == 1 then
      verdict = ORDER_ENDED
    elseif won[shopper] or markers[i] then
      verdict = REPEAT
      repeats[#repeats + 1] = won[shopper] or withTrueStatus(outbox, markers[i], unsettled)
    elseif refusal then
      verdict = refusal
    else
      local asked = tonumber(ticket, 16) % 256
      local quantity = asked % WAITS
      local short = taken + quantity > available
      local waits = behind or (enters and not short) or (short and not enters and (late or asked >= WAITS))
      if quantity > maxQuantity
        or (lapsed and tonumber(lapsed) >= maxLapses)
        or (slot and overCampaignLimit(tallies, slot, slotLimit, campaignLimit, shopper, quantity))
        or (oneEntry and tonumber(redis.call('HGET', tallies, shopper) or 0) > 0)
        or (waits and redis.call('HLEN', holdersKey) + wins >= maxEntries) then
        verdict = LIMIT
      elseif short and not waits then
        verdict = taken == available and SOLD_OUT or TOO_FEW
      elseif seen ~= '' and seen ~= presentPrice then
        verdict = OTHER_PRICE
      elseif full then
        verdict = BUSY
      else
        local status
        if not waits then
          verdict, status, taken = WON, QUEUED, taken + quantity
        elseif enters then
          verdict, status, waiters = IN_DRAW, ENTERED, waiters + 1
        else
          verdict, status, waiters, behind = ON_WAITLIST, WAITLISTED, waiters + 1, late
        end
        if waits ~= (asked >= WAITS) then
          ticket = string.format('%s%02x', string.sub(ticket, 1, 5), waits and quantity + WAITS or quantity)
        end
        wins = wins + 1
        local note = purchase .. price
        local marker = prefix .. ticket .. status .. note
        won[shopper] = marker
        winners[wins] = shopper
        holders[2 * wins - 1], holders[2 * wins] = shopper, marker
        entry[2 * wins - 1], entry[2 * wins] = shopper, ticket .. note
      end
    end
    verdicts[i] = verdict
  end
  if wins == 0 then
    return {table.concat(verdicts), '', '', repeats}
  end

  local kind = state == 'lobby' and 'E ' or 'R '
  local text = appendEntry(gate, outbox, sale, meta[3], number, kind .. table.concat(entry, ' '))
  redis.call('HSET', gate, 'entry', number, 'backlog', whole(meta[5] + wins), availableField, whole(meta[10] - taken))
  redis.call('HSET', holdersKey, unpack(holders))
  redis.call('APPEND', winnersKey, table.concat(winners, ' ') .. ' ')
  if waiters > 0 then
    redis.call('HINCRBY', gate, 'waiting:' .. sale, waiters)
  end
  if slot then
    for i = 1, wins do
      local quantity = quantityOf(entry[2 * i])
      redis.call('HINCRBY', tallies, slot .. winners[i], quantity)
      redis.call('HINCRBY', tallies, winners[i], quantity)
    end
  end
  return {table.concat(verdicts), prefix, text, repeats}
end

local results, at = {}, 3
for group = 1, #KEYS / 6 do
  local count = tonumber(ARGV[at + 1])
  results[group] = decide(6 * group - 5, ARGV[at], count, at + 2)
  at = at + 2 + 2 * count
end
return results
