-- Sends the requests in a file in turn, and counts the answers by status and error code.
-- Arguments: the file (each request after its length in four digits); "once" or "repeat".
-- Prints one line of JSON. It shares its cores with the server, so each call does as little as it can.

local ffi = require("ffi")
ffi.cdef [[
  typedef struct { long seconds; int micros; int padding; } bench_time;
  int gettimeofday(bench_time *time, void *zone);
]]

local file, once, only_thread
local code_of = {}

local function now_millis()
  local time = ffi.new("bench_time")
  ffi.C.gettimeofday(time, nil)
  return tonumber(time.seconds) * 1000 + math.floor(time.micros / 1000)
end

function setup(thread)
  only_thread = thread
end

function init(args)
  file = assert(io.open(args[1], "rb"))
  file:setvbuf("full", 262144)
  once = args[2] == "once"
  -- Global, so that done() can fetch them from the thread.
  counts, started_at, exhausted_at = {}, now_millis(), 0
end

function request()
  local length = file:read(4)
  if not length then
    if once then
      exhausted_at = now_millis()
      wrk.thread:stop()
    end
    file:seek("set")
    length = file:read(4)
  end
  return file:read(tonumber(length))
end

function response(status, _, body)
  local kind = status
  if status >= 400 then
    -- Refusals repeat word for word, so each body is searched only once.
    kind = code_of[body]
    if not kind then
      kind = status .. " " .. (body:match('"code":"([%w_]+)"') or "unknown")
      code_of[body] = kind
    end
  end
  counts[kind] = (counts[kind] or 0) + 1
end

function done(summary, latency)
  local answers = {}
  for kind, count in pairs(only_thread:get("counts")) do
    answers[#answers + 1] = string.format('"%s":%d', kind, count)
  end
  local errors = summary.errors
  local started, exhausted = only_thread:get("started_at"), only_thread:get("exhausted_at")
  print(string.format(
    '{"startedAtMillis":%.0f,"seconds":%f,"p99Millis":%f,"socketErrors":%d,"cpuSeconds":%f,"answers":{%s}}',
    started, exhausted > 0 and (exhausted - started) / 1e3 or summary.duration / 1e6, latency:percentile(99) / 1e3,
    errors.connect + errors.read + errors.write + errors.timeout, os.clock(), table.concat(answers, ",")))
end
