#!lua flags=allow-oom
local order, listings = KEYS[1], KEYS[2]
local games = ARGV

for _, game in ipairs(games) do withdraw(order, listings, game) end
