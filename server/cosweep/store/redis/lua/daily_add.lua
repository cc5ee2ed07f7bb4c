#!lua
local day, results = KEYS[1], KEYS[2]
local score, member, publisher, share = unpack(ARGV)
-- `publisher` is the field that counts one address's results in this table, or is empty.

if redis.call('EXISTS', day) == 0 then return 'missing' end
if redis.call('HEXISTS', day, field_of(member)) == 1 then return end
if publisher ~= '' then
  if tonumber(redis.call('HGET', day, publisher) or 0) >= tonumber(share) then return 'spent' end
  redis.call('HINCRBY', day, publisher, 1)
end
redis.call('HSET', day, field_of(member), 1)
redis.call('ZADD', results, score, member)
if redis.call('ZCARD', results) > DAILY_RESULTS then
  redis.call('HDEL', day, field_of(redis.call('ZPOPMAX', results)[1]))
end
expire_with(day, results)
