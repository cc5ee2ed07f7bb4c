#!lua
local log, checkpoint = KEYS[1], KEYS[2]
local stamp, player, data = unpack(ARGV)
-- Returns the line's id.

if redis.call('EXISTS', log) == 0 then return 'missing' end
local lines, last = kept_lines(checkpoint, 0)
for _, line in ipairs(lines) do
  if line.stamp == stamp then return line.id end
end
save_line(checkpoint, last + 1, stamp, player, data)
redis.call('HSET', checkpoint, 'chat:last', last + 1)
expire_with(log, checkpoint)
return last + 1
