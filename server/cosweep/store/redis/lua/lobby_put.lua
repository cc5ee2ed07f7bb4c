#!lua
local order, listings = KEYS[1], KEYS[2]
local game, listing, number, at = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local held_number, held_at = (redis.call('HGET', listings, game .. '#') or ''):match('(%d+) (%d+)')
if held_number and number < tonumber(held_number) and at < held_at + LATE_LISTING_MS then return end

local top = tonumber(redis.call('ZRANGE', order, -1, -1, 'WITHSCORES')[2] or 0)
redis.call('ZADD', order, string.format('%d', math.max(at, top + 1)), game)
redis.call('HSET', listings, game, listing, game .. '#', ARGV[3] .. ' ' .. ARGV[4])
trim(order, listings)
