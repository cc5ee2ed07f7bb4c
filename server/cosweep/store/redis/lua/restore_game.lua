#!lua
local log, checkpoint, staged = unpack(KEYS)
local count, lifetime_ms, number, stamp, data, over, over_stamp, last_line = unpack(ARGV, 1, 8)
-- Then id, player and data for each line of the chat. Returns 1 if it added the game.

if redis.call('XLEN', staged) ~= tonumber(count) then return 'incomplete' end
local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
if last and last[1] == over .. '-0' and last[2][2] == over_stamp then redis.call('DEL', log) end
if redis.call('RENAMENX', staged, log) == 0 then
  redis.call('DEL', staged)
  return 0
end
redis.call('DEL', checkpoint)
redis.call('HSET', checkpoint, 'number', number, 'stamp', stamp, 'data', data)
redis.call('HSET', checkpoint, 'chat:last', last_line)
for index = 9, #ARGV, 3 do
  save_line(checkpoint, ARGV[index], '', ARGV[index + 1], ARGV[index + 2])
end
redis.call('PERSIST', log)
if lifetime_ms ~= '0' then redis.call('PEXPIRE', log, lifetime_ms) end
expire_with(log, checkpoint)
return 1
