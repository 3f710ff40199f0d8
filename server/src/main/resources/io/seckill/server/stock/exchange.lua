-- Replaces a shopper's entry in a lobby with one of another size or quantity.
-- KEYS    the gate, its outbox, winners and tallies, then the holders and lapses of the old sale and of the new one
-- ARGV    the backlog's limit, the shopper, the old entry's sale and serial, the new sale, a ticket
-- Result  as for a group of one attempt in reserve.lua
-- Keeps   the shopper has one entry at every instant, and no entry changes from the start on.

local gate, shopper, oldSale, oldSerial, sale, ticket = KEYS[1], unpack(ARGV, 2)
local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'entry', 'backlog', 'slotLimit', 'campaignLimit',
  'terms:' .. sale, 'terms:' .. oldSale, 'available:' .. sale)

local function answer(verdict, marker)
  return {verdict, '', '', {marker}}
end

if not (usable(meta[1], meta[2]) and meta[8] and meta[9]) or tonumber(meta[4]) >= MAX_ENTRY then
  return answer(UNUSABLE)
end
local terms, startsAt, _, maxQuantity, _, price = readTerms(meta[8])
local state, opensAt = stateNow(terms, startsAt)
local oldState = stateNow(readTerms(meta[9]))
if now < startsAt and (state == 'paused' or oldState == 'paused') then
  return answer(PAUSED)
elseif state ~= 'lobby' or oldState ~= 'lobby' then
  return answer(NO_ENTRY)
elseif now < opensAt then
  return answer(NOT_OPEN)
end

local quantity = quantityOf(ticket)
local old, present = redis.call('HGET', KEYS[5], shopper), redis.call('HGET', KEYS[7], shopper)
if present and quantityOf(string.sub(present, 12)) == quantity then
  return answer(REPEAT, present)
elseif not old or string.sub(old, 1, 16) ~= oldSerial then
  return answer(NO_ENTRY)
elseif quantity > maxQuantity
  or (present and sale ~= oldSale)
  or overCampaignLimit(KEYS[4], whole(startsAt) .. ':', tonumber(meta[6]), tonumber(meta[7]), shopper,
    quantity - quantityOf(string.sub(old, 12))) then
  return answer(LIMIT)
elseif quantity > tonumber(meta[10]) then
  return answer(TOO_FEW)
elseif tonumber(meta[5]) >= tonumber(ARGV[1]) then
  return answer(BUSY)
end

local number = whole(meta[4] + 1)
local prefix = string.format('%04x%07x', meta[3], number)
local waiting = string.format('%s%02x', string.sub(ticket, 1, 5), quantity + WAITS)
local text = appendEntry(gate, KEYS[2], sale, meta[3], number,
  table.concat({'X', shopper, waiting .. price, oldSale, oldSerial}, ' '))
redis.call('HSET', gate, 'entry', number, 'backlog', whole(meta[5] + 1))
applyLines(gate, table.concat({'drop', oldSale, shopper, oldSerial}, ' '))
applyLines(gate, table.concat({'hold', sale, shopper, prefix .. ticket .. ENTERED .. price}, ' '))
return {IN_DRAW, prefix, text, {}}
