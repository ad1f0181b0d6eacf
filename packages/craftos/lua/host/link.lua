-- One end of a link, over which lines go both ways. It is two plain files in a folder, each written by one side and
-- read by the other as it grows, since the emulator can open nothing else on every system.

local byte, format, gsub, sub, concat = string.byte, string.format, string.gsub, string.sub, table.concat
local assert, next, tostring, type, min = assert, next, tostring, type, math.min
local open, startTimer, cancelTimer, yield = fs.open, os.startTimer, os.cancelTimer, coroutine.yield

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

-- The emulator can miss the event that should wake it, and then sleeps for 5 s. The second timer cuts that short.
local function pause(seconds)
  local timer, spare = startTimer(seconds), startTimer(seconds + 0.2)
  repeat
    local event, id = yield('timer')
  until event == 'timer' and id == timer
  cancelTimer(spare)
end

return function(outgoing, incoming)
  local writer, reader = assert(open(outgoing, 'a')), assert(open(incoming, 'r'))
  local link, partial = {}, ''

  function link.sendLine(line)
    writer.write(line .. '\n')
    writer.flush()
  end

  -- Sends a record as a line of JSON.
  function link.send(record)
    link.sendLine(encode(record))
  end

  -- Returns the next line, if a whole one has come.
  function link.poll()
    -- A handle that has met the end of its file reads no more until it has been moved.
    reader.seek('cur', 0)
    partial = partial .. (reader.readLine(true) or '')
    if sub(partial, -1) ~= '\n' then return nil end
    local line = sub(partial, 1, -2)
    partial = ''
    return line
  end

  -- Waits for the next line. The longer that takes, the less often it looks.
  function link.receive()
    local line, waited = link.poll(), 0
    while not line do
      local seconds = min(0.001 + waited / 10, 0.05)
      pause(seconds)
      line, waited = link.poll(), waited + seconds
    end
    return line
  end

  return link
end
