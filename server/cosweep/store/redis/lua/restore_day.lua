#!lua
local day, tables = KEYS[1], {solo = KEYS[2], team = KEYS[3]}
local board, lifetime_ms = ARGV[1], ARGV[2]
-- Then crew, score and member for each result; a struck one has no table. Returns 1 if it added.

if redis.call('HSETNX', day, 'board', board) == 0 then return 0 end
redis.call('PEXPIRE', day, lifetime_ms)
for index = 3, #ARGV, 3 do
  local results, score, member = tables[ARGV[index]], ARGV[index + 1], ARGV[index + 2]
  redis.call('HSET', day, field_of(member), 1)
  if results then redis.call('ZADD', results, score, member) end
end
for _, results in pairs(tables) do expire_with(day, results) end
return 1
