-- Put before each of the gate's scripts.
--
-- Each is passed every key that it touches, and as its last argument the server's run_id.
--
-- A gate's keys all begin with its own, whose {tag} keeps them on one master:
--   GATE            hash    epoch, run, shut, fence, change, entry, backlog, opensAt, the campaign's limits and kind,
--                           and for each sale terms:ID, available:ID, buyableAt:ID and waiting:ID, a count of orders
--   GATE:outbox     stream  the entries that MySQL does not have yet
--   GATE:holders:ID hash    shopper -> marker: the live order's serial (16 hex), quantity (2 hex) and status (1 letter),
--                           then #KEY if its purchase had a key, and @PRICE if that is not the sale's first price
--   GATE:lapses:ID  hash    shopper -> holds that lapsed, if only 0 beside shopper#KEY, a purchase whose order has ended
--   GATE:tallies    hash    shopper, and slot:shopper -> units, in a campaign
--   GATE:winners    string  every shopper who has had an order, each followed by a space

local QUEUED, HELD, ENTERED, WAITLISTED = 'a', 'b', 'h', 'i'

-- Added to a ticket's quantity: the shopper will wait if need be. In an entry: the order took no units.
local WAITS = 128
local MAX_ENTRY = 0xfffffff

-- Longer than a node's sold-out lease, so that nobody wins while some node may still tell them "sold out".
local LEASE_OUTLIVED_MILLIS = 500

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

-- Names this run of Redis. A gate that another run built may have lost writes, and is not trusted.
local runId = table.remove(ARGV)

local function usable(builtBy, shut)
  return not shut and builtBy == runId
end

-- Lua would write large numbers with an exponent, and any number slowly.
local function whole(number)
  return string.format('%d', number)
end

local nowText = whole(now)

-- The price is @PRICE, or empty while it is the sale's first.
local function readTerms(text)
  local state, startsAt, endsAt, maxQuantity, maxLapses, price =
    string.match(text, '^(%S+) (%S+) (%S+) (%S+) (%S+) ?(%S*)')
  return state, tonumber(startsAt), tonumber(endsAt), tonumber(maxQuantity), tonumber(maxLapses), price
end

local function appendEntry(gate, outbox, sale, epoch, number, content)
  local gateId = string.sub(gate, string.find(gate, '{', 1, true) + 1, -2)
  local text = gateId .. ' ' .. sale .. ' ' .. epoch .. ' ' .. number .. ' ' .. nowText .. ' ' .. content
  redis.call('XADD', outbox, number .. '-0', 'e', text)
  return text
end

local function withStatus(marker, status)
  return string.sub(marker, 1, 18) .. status .. string.sub(marker, 20)
end

-- A marker says "queued" for good, which spares a write per order: it means "held" once its entry is settled.
local function withTrueStatus(outbox, marker, unsettled)
  if string.sub(marker, 19, 19) ~= QUEUED then
    return marker
  end
  local id = tonumber(string.sub(marker, 5, 11), 16) .. '-0'
  if unsettled[id] == nil then
    unsettled[id] = #redis.call('XRANGE', outbox, id, id) > 0
  end
  return unsettled[id] and marker or withStatus(marker, HELD)
end
