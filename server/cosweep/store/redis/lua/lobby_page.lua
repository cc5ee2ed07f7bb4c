#!lua flags=no-writes
local order, listings = KEYS[1], KEYS[2]
local first, last = unpack(ARGV)
-- Returns {{game, listing}, ...}, the latest first.

local found = {}
for index, game in ipairs(redis.call('ZRANGE', order, first, last, 'REV')) do
  found[index] = {game, redis.call('HGET', listings, game)}
end
return found
