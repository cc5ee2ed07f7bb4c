#!lua
local day = KEYS[1]
local board, lifetime_ms = unpack(ARGV)
-- Returns the day's board.

if redis.call('HSETNX', day, 'board', board) == 1 then redis.call('PEXPIRE', day, lifetime_ms) end
return redis.call('HGET', day, 'board')
