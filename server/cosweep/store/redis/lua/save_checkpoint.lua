#!lua
local log, checkpoint = KEYS[1], KEYS[2]
local number, stamp, data, keep_from = unpack(ARGV)

local refused = refusal(log, number, stamp)
if refused then return refused end

local kept, kept_stamp = unpack(redis.call('HMGET', checkpoint, 'number', 'stamp'))
if not kept or tonumber(kept) <= tonumber(number) or refusal(log, kept, kept_stamp) then
  redis.call('HSET', checkpoint, 'number', number, 'stamp', stamp, 'data', data)
  expire_with(log, checkpoint)
end
redis.call('XTRIM', log, 'MINID', keep_from)
