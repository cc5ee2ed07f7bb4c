#!lua
local order, listings = KEYS[1], KEYS[2]
local game, listing, at = unpack(ARGV)

local shown_at = redis.call('ZSCORE', order, game)
if shown_at and tonumber(shown_at) > tonumber(at) then return end
redis.call('ZADD', order, at, game)
redis.call('HSET', listings, game, listing)
if redis.call('ZCARD', order) > LOBBY_GAMES then
  redis.call('HDEL', listings, redis.call('ZPOPMIN', order)[1])
end
