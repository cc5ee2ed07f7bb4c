-- The field of a day's hash that remembers this member of a table.
local function field_of(member)
  return 'result:' .. member:match('^[^\n]*')
end
