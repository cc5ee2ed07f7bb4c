#!lua flags=no-writes
local log, checkpoint = KEYS[1], KEYS[2]
-- Returns a page of one entry, or of none.

if redis.call('EXISTS', log) == 0 then return 'missing' end
return usable_checkpoint(log, checkpoint)
