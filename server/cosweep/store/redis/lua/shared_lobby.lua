-- The hash has each game's listing under its id, and the listing's `number at` under its id and #.

local function withdraw(order, listings, game)
  redis.call('ZREM', order, game)
  redis.call('HDEL', listings, game, game .. '#')
end

local function trim(order, listings)
  if redis.call('ZCARD', order) > LOBBY_GAMES then
    withdraw(order, listings, redis.call('ZRANGE', order, 0, 0)[1])
  end
end
