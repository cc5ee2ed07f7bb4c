#!lua
local staged = KEYS[1]
-- ARGV is number, stamp and data for each entry. What an interrupted import leaves soon expires.

for index = 1, #ARGV, 3 do
  redis.call('XADD', staged, ARGV[index] .. '-0', 'stamp', ARGV[index + 1], 'data', ARGV[index + 2])
end
redis.call('EXPIRE', staged, 300)
