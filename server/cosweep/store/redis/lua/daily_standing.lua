#!lua flags=no-writes
local day, results = KEYS[1], KEYS[2]
local score, id = unpack(ARGV)
-- Returns how many results are ahead, whether the id is known, and its member if it is listed.

local ahead, listed = redis.call('ZCOUNT', results, '-inf', '(' .. score), nil
for _, member in ipairs(redis.call('ZRANGEBYSCORE', results, score, score)) do
  local other = member:match('^[^\n]*')
  if other == id then listed = member end
  if other < id then ahead = ahead + 1 end
end
return {ahead, redis.call('HEXISTS', day, field_of(id)), listed}
