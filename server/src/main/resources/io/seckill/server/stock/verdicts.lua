-- Put before the scripts that decide an attempt. GateCodec.java reads the letters.

local WON, REPEAT, SOLD_OUT, TOO_FEW, LIMIT, NOT_OPEN, PAUSED, ENDED, BUSY, UNUSABLE =
  'w', 'r', 's', 'n', 'l', 'o', 'p', 'e', 'b', 'x'

local IN_DRAW, ON_WAITLIST, ORDER_ENDED, OTHER_PRICE, NO_ENTRY = 'd', 'j', 'g', 'c', 'z'

-- The state of a sale's terms at this instant, and when it first lets shoppers in. A fair start is 'lobby', then
-- 'sealed' while all its units are kept for the lobby, then 'line'. The clock seals it before the ledger does.
local function stateNow(state, startsAt)
  if state == 'live' then
    return state, startsAt
  end
  local opensAt = string.match(state, '^lobby:(%d+)')
  if opensAt then
    return now < startsAt and 'lobby' or 'sealed', tonumber(opensAt)
  end
  return state, (state == 'sealed' or state == 'line') and 0 or startsAt
end

local function quantityOf(ticket)
  return tonumber(string.sub(ticket, 6, 7), 16) % WAITS
end

local function overCampaignLimit(tallies, slot, slotLimit, campaignLimit, shopper, quantity)
  if slotLimit == 0 and campaignLimit == 0 then
    return false
  end
  local has = redis.call('HMGET', tallies, slot .. shopper, shopper)
  return (slotLimit > 0 and (has[1] or 0) + quantity > slotLimit)
    or (campaignLimit > 0 and (has[2] or 0) + quantity > campaignLimit)
end
