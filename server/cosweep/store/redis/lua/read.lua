#!lua flags=no-writes
local log = KEYS[1]
local first, last, after, after_stamp = unpack(ARGV)
-- The position `after` is optional.

if redis.call('EXISTS', log) == 0 then return 'missing' end
return after and refusal(log, after, after_stamp) or (page(log, first, last))
