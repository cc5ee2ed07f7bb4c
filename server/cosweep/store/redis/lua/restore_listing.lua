#!lua
local order, listings = KEYS[1], KEYS[2]
local game, rank, listing = unpack(ARGV)

if redis.call('ZADD', order, 'NX', rank, game) == 1 then
  redis.call('HSET', listings, game, listing)
  trim(order, listings)
end
