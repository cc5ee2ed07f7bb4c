#!lua flags=no-writes
local log, checkpoint = KEYS[1], KEYS[2]
local notes, entries = unpack(ARGV)
-- Returns those of the commands that games need which this user may not run. It runs none.

local denied = {}
for _, command in ipairs({
  {'XADD', log, '*', 'a', 'b'}, {'XTRIM', log, 'MINID', '1'}, {'XRANGE', log, '-', '+'},
  {'XREVRANGE', log, '+', '-'}, {'PEXPIRE', log, '1'}, {'DEL', checkpoint},
  {'HSET', checkpoint, 'a', 'b'}, {'HMGET', checkpoint, 'a'}, {'ZADD', checkpoint, '1', 'a'},
  {'PUBLISH', entries, 'a'}, {'SUBSCRIBE', notes, entries},
}) do
  local asked, allowed = pcall(redis.acl_check_cmd, unpack(command))
  if asked and not allowed then denied[#denied + 1] = command[1] end
end
return denied
