#!lua flags=allow-oom
local results = KEYS[1]
local old, new = unpack(ARGV)

local score = redis.call('ZSCORE', results, old)
if not score or old == new then return end
redis.call('ZADD', results, score, new)
redis.call('ZREM', results, old)
