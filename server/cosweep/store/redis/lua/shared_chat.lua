-- `chat:last` is the last id given. Line n is in the field chat:(n mod CHAT_LINES), as its id,
-- stamp, player and data, joined by newlines. An erased line keeps only its id and stamp.

local function save_line(checkpoint, id, stamp, player, data)
  local line = table.concat({id, stamp, player, data}, '\n')
  redis.call('HSET', checkpoint, 'chat:' .. id % CHAT_LINES, line)
end

-- The kept lines above `after`, oldest first, and the last id. An erased one has no player.
local function kept_lines(checkpoint, after)
  local last, fields, lines = tonumber(redis.call('HGET', checkpoint, 'chat:last') or 0), {}, {}
  for id = math.max(after, last - CHAT_LINES) + 1, last do
    fields[#fields + 1] = 'chat:' .. id % CHAT_LINES
  end
  for _, line in ipairs(#fields > 0 and redis.call('HMGET', checkpoint, unpack(fields)) or {}) do
    if line then
      local id, stamp, player, rest = line:match('^(%d+)\n([^\n]*)\n([^\n]*)\n()')
      lines[#lines + 1] =
        {id = tonumber(id), stamp = stamp, player = tonumber(player), data = line:sub(rest)}
    end
  end
  return lines, last
end

-- The lines above `after` that are not erased, as {{id, player, data}, ...}, and the last id.
local function shown_lines(checkpoint, after)
  local shown, lines, last = {}, kept_lines(checkpoint, after)
  for _, line in ipairs(lines) do
    if line.player then shown[#shown + 1] = {line.id, line.player, line.data} end
  end
  return shown, last
end
