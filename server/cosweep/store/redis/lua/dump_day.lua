#!lua flags=no-writes
local day, solo, team = unpack(KEYS)

if redis.call('EXISTS', day) == 0 then return nil end
return {
  redis.call('PTTL', day), redis.call('HGET', day, 'board'), redis.call('HKEYS', day),
  redis.call('ZRANGE', solo, 0, -1, 'WITHSCORES'), redis.call('ZRANGE', team, 0, -1, 'WITHSCORES'),
}
