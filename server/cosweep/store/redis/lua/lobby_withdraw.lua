#!lua flags=allow-oom
local order, listings = KEYS[1], KEYS[2]
local games = ARGV

for _, game in ipairs(games) do
  redis.call('ZREM', order, game)
  redis.call('HDEL', listings, game)
end
