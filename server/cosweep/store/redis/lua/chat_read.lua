#!lua flags=no-writes
local log, checkpoint = KEYS[1], KEYS[2]
local after = tonumber(ARGV[1])

if redis.call('EXISTS', log) == 0 then return 'missing' end
return (shown_lines(checkpoint, after))
