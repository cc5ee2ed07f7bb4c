#!lua
local log, checkpoint = KEYS[1], KEYS[2]
local after, after_stamp, stamp, data, expiry_ms, notes, entries, prefix, own = unpack(ARGV)
-- Returns the new entry's number if it directly follows `after`, and otherwise a page.
-- If the entry could not be published, it is always a page, with that error at its end.

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
if not last then return 'missing' end
local previous, previous_stamp = last[1]:sub(1, -3), last[2][2]

local missed, cut_short
if previous ~= after or previous_stamp ~= after_stamp then
  local refused = refusal(log, after, after_stamp)
  if refused then return refused end
  missed, cut_short = page(log, after + 1, '+', write_of(stamp))
  if cut_short then return missed end
end

redis.call('XADD', log, (previous + 1) .. '-0', 'stamp', stamp, 'data', data)
renew(log, checkpoint, expiry_ms)

-- A channel's subscribers. A cluster cannot count those of other nodes, and then `own` is ''.
local function count(channel)
  return own ~= '' and redis.pcall('PUBSUB', 'NUMSUB', channel)[2]
end

-- The bus is a hint, so failing to publish must not fail a move that is stored.
local servers, failure = count(notes)
if not servers or servers > tonumber(own) then
  local message = prefix .. previous .. '\n' .. previous_stamp .. '\n' .. stamp .. '\n' .. data
  local sent = redis.pcall('PUBLISH', entries, message)
  if type(sent) == 'table' then failure = sent end
  -- Earlier releases listen for entries on the channel of notes, and on no other.
  if not servers or servers > count(entries) then redis.pcall('PUBLISH', notes, message) end
end

if not (missed or failure) then return previous + 1 end
local reply = missed or {}
local size = #reply
reply[size + 1], reply[size + 2], reply[size + 3], reply[size + 4] = previous + 1, stamp, data, failure
return reply
