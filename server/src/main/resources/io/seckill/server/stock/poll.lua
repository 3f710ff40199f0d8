-- What a node needs for its view of some gates. It writes nothing.
-- KEYS    for each gate: its own, its outbox and its winners
-- ARGV    for each gate: the epoch that the node knows, how much of the winners it has (-1 if it wants none), its sales
-- Result  for each gate: {} if it is unusable, else {epoch, oldest unsettled entry or 0, backlog, more winners,
--         and for each sale the units on offer, or -1 if it is sold out and these are all the winners}

local MAX_WINNERS_BYTES = 262144

local function view(gate, outbox, winners, knownEpoch, offset, sales)
  local meta = redis.call('HMGET', gate, 'run', 'shut', 'epoch', 'backlog', 'opensAt', 'entry')
  if not usable(meta[1], meta[2]) or tonumber(meta[6]) >= MAX_ENTRY then
    return {}
  end
  local oldest = meta[4] ~= '0' and redis.call('XRANGE', outbox, '-', '+', 'COUNT', 1)[1]
  local result = {tonumber(meta[3]), oldest and tonumber(string.match(oldest[1], '%d+')) or 0, tonumber(meta[4]), ''}
  local complete
  for sale in string.gmatch(sales, '%S+') do
    local stock = redis.call('HMGET', gate, 'terms:' .. sale, 'available:' .. sale, 'buyableAt:' .. sale)
    local offer = now >= tonumber(stock[3] or 0) and tonumber(stock[2] or 0) or 0
    if stock[2] == '0' and offset >= 0 and now >= tonumber(meta[5]) then
      local state, startsAt, endsAt = readTerms(stock[1])
      if state == 'live' and now >= startsAt and now < endsAt then
        if complete == nil then
          local from = meta[3] == knownEpoch and offset or 0
          result[4] = redis.call('GETRANGE', winners, from, from + MAX_WINNERS_BYTES - 1)
          complete = #result[4] < MAX_WINNERS_BYTES
        end
        offer = complete and -1 or 0
      end
    end
    -- A sale that the gate has yet to hear of.
    result[#result + 1] = stock[1] and offer or -2
  end
  return result
end

local results = {}
for i = 3, #KEYS, 3 do
  results[i / 3] = view(KEYS[i - 2], KEYS[i - 1], KEYS[i], ARGV[i - 2], tonumber(ARGV[i - 1]), ARGV[i])
end
return results
