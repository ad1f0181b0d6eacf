-- The computer's end of the two pipes to the host: commands come in, and records go out as lines of JSON.

local byte, format, gsub, concat = string.byte, string.format, string.gsub, table.concat
local next, tostring, type = next, tostring, type

local function escape(character)
  return format('\\u%04x', byte(character))
end

-- Bytes past ASCII go as they are. An empty table is a list.
local function encode(value)
  if type(value) == 'string' then return '"' .. gsub(value, '[%c"\\]', escape) .. '"' end
  if type(value) ~= 'table' then return tostring(value) end
  local parts = {}
  if value[1] ~= nil or next(value) == nil then
    for index = 1, #value do parts[index] = encode(value[index]) end
    return '[' .. concat(parts, ',') .. ']'
  end
  for key, field in next, value do parts[#parts + 1] = encode(key) .. ':' .. encode(field) end
  return '{' .. concat(parts, ',') .. '}'
end

return function(folder)
  local records = assert(fs.open(folder .. '/records', 'w'))
  local commands = assert(fs.open(folder .. '/commands', 'r'))
  local job = dofile(folder .. '/job.lua')
  -- Without their names, no test can open the pipes, by design or by accident.
  for _, name in ipairs({ 'records', 'commands', 'job.lua' }) do fs.delete(folder .. '/' .. name) end

  local link = { job = job }

  function link.send(record)
    records.write(encode(record) .. '\n')
    records.flush()
  end

  -- Stops the whole computer until a line comes, so waiting costs nothing. Returns nil once the host has gone.
  link.receive = commands.readLine

  return link
end
