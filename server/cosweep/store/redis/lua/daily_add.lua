#!lua
local day, results = KEYS[1], KEYS[2]
local score, member = unpack(ARGV)

if redis.call('EXISTS', day) == 0 then return 'missing' end
if redis.call('HSETNX', day, field_of(member), 1) == 0 then return end
redis.call('ZADD', results, score, member)
if redis.call('ZCARD', results) > DAILY_RESULTS then
  redis.call('HDEL', day, field_of(redis.call('ZPOPMAX', results)[1]))
end
expire_with(day, results)
