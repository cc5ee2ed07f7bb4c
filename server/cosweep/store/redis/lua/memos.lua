#!lua flags=allow-oom
local log, checkpoint = KEYS[1], KEYS[2]
-- Takes the name and value of each change, and returns every memo as {name, value}.

if redis.call('EXISTS', log) == 0 then return 'missing' end
for index = 1, #ARGV, 2 do
  local field, value = 'memo:' .. ARGV[index], ARGV[index + 1]
  if value == '' then
    redis.call('HDEL', checkpoint, field)
  else
    redis.call('HSET', checkpoint, field, value)
  end
end
if #ARGV > 0 then expire_with(log, checkpoint) end

local memos = {}
for _, field in ipairs(redis.call('HKEYS', checkpoint)) do
  local name = field:match('^memo:(.*)')
  if name then memos[#memos + 1] = {name, redis.call('HGET', checkpoint, field)} end
end
return memos
