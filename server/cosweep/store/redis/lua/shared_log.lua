-- Entry n of a log has the stream id n-0, and the fields stamp and data.
-- A script refuses, before any write, by returning 'missing' or 'diverged'.

-- Why a caller cannot stand at this position, or nil if it can.
local function refusal(log, number, stamp)
  local found = redis.call('XRANGE', log, number, number)[1]
  if found and found[2][2] == stamp then return nil end
  return redis.call('EXISTS', log) == 1 and 'diverged' or 'missing'
end

-- Both of a game's keys expire at one instant, with '0' never, and with '' as before. A renewal
-- costs as much as the append, so it waits until a millionth of the time has gone: 3 s of 30 days.
local function renew(log, checkpoint, expiry_ms)
  if expiry_ms == '0' then
    redis.call('PERSIST', log)
    redis.call('PERSIST', checkpoint)
  elseif expiry_ms ~= '' and math.abs(expiry_ms - redis.call('PTTL', log)) * 1e6 > expiry_ms + 0 then
    redis.call('PEXPIRE', log, expiry_ms)
    redis.call('PEXPIREAT', checkpoint, redis.call('PEXPIRETIME', log))
  end
end

-- For a script that may have made `key` anew.
local function expire_with(owner, key)
  local expires_at = redis.call('PEXPIRETIME', owner)
  if expires_at > 0 then redis.call('PEXPIREAT', key, expires_at) end
end

-- The checkpoint as {number, stamp, data}, or {} if the log does not hold its position.
local function usable_checkpoint(log, checkpoint)
  local number, stamp, data = unpack(redis.call('HMGET', checkpoint, 'number', 'stamp', 'data'))
  if not number or refusal(log, number, stamp) then return {} end
  return {tonumber(number), stamp, data}
end

-- A stamp is write/try.
local function write_of(stamp)
  return stamp:match('^[^/]*')
end

-- The entries from first to last as {number, stamp, data, number, ...}, and whether the page was
-- cut short: by a bound, or at the write `through`. Small steps keep large entries from piling up.
local function page(log, first, last, through)
  local flat, bytes, step = {}, 0, 32
  repeat
    local entries = redis.call('XRANGE', log, first, last, 'COUNT', step)
    for _, entry in ipairs(entries) do
      local number, stamp, data = tonumber(entry[1]:sub(1, -3)), entry[2][2], entry[2][4]
      local size = #flat
      flat[size + 1], flat[size + 2], flat[size + 3] = number, stamp, data
      bytes, first = bytes + #data, number + 1
      if through and write_of(stamp) == through then return flat, true end
      if #flat == 3 * PAGE_ENTRIES or bytes >= PAGE_BYTES then return flat, true end
    end
  until #entries < step
  return flat, false
end
