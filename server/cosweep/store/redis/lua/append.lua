#!lua
local log, checkpoint = KEYS[1], KEYS[2]
local after, after_stamp, stamp, data, expiry_ms, channel, prefix, own_subscriptions = unpack(ARGV)
-- Returns the new entry's number if it directly follows `after`, and otherwise a page.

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

-- The bus is a hint, so failing to publish must not fail a move that is stored.
local subscribers = redis.pcall('PUBSUB', 'NUMSUB', channel)[2]
if not subscribers or subscribers > tonumber(own_subscriptions) then
  local head = prefix .. previous .. '\n' .. previous_stamp .. '\n' .. stamp .. '\n'
  redis.pcall('PUBLISH', channel, head .. data)
end

if not missed then return previous + 1 end
local size = #missed
missed[size + 1], missed[size + 2], missed[size + 3] = previous + 1, stamp, data
return missed
