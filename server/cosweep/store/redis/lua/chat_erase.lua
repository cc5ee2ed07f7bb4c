#!lua flags=allow-oom
local log, checkpoint = KEYS[1], KEYS[2]
local player = tonumber(ARGV[1])

if redis.call('EXISTS', log) == 0 then return 'missing' end
for _, line in ipairs((kept_lines(checkpoint, 0))) do
  if line.player == player then save_line(checkpoint, line.id, line.stamp, '', '') end
end
