#!lua flags=no-writes
local order, listings = KEYS[1], KEYS[2]
local game = ARGV[1]

local rank, listing = redis.call('ZSCORE', order, game), redis.call('HGET', listings, game)
return rank and listing and {tonumber(rank), listing}
