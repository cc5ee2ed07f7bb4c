#!lua
local log, checkpoint, staged = unpack(KEYS)
local count, lifetime_ms, number, stamp, data, last_line = unpack(ARGV, 1, 6)
-- Then id, player and data for each line of the chat. Returns 1 if it added the game.

if redis.call('XLEN', staged) ~= tonumber(count) then return 'incomplete' end
if redis.call('RENAMENX', staged, log) == 0 then
  redis.call('DEL', staged)
  return 0
end
redis.call('DEL', checkpoint)
redis.call('HSET', checkpoint, 'number', number, 'stamp', stamp, 'data', data)
redis.call('HSET', checkpoint, 'chat:last', last_line)
for index = 7, #ARGV, 3 do
  save_line(checkpoint, ARGV[index], '', ARGV[index + 1], ARGV[index + 2])
end
redis.call('PERSIST', log)
if lifetime_ms ~= '0' then redis.call('PEXPIRE', log, lifetime_ms) end
expire_with(log, checkpoint)
return 1
