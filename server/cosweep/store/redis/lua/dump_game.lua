#!lua flags=no-writes
local log, checkpoint = KEYS[1], KEYS[2]

local first = redis.call('XRANGE', log, '-', '+', 'COUNT', 1)[1]
if not first then return 'missing' end
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
return {
  redis.call('PTTL', log), tonumber(first[1]:sub(1, -3)), tonumber(last[1]:sub(1, -3)), last[2][2],
  usable_checkpoint(log, checkpoint), shown_lines(checkpoint, 0),
}
