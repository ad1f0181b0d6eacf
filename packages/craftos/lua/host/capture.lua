-- Copies what is shown on the screen to `emit`, as it was before the terminal wrapped it.
-- Returns a function that forgets an unfinished line, for when the screen has been cleared.

local tostring, type = tostring, type
local current = term.current

return function(emit)
  local screen, nativeWrite = current(), write
  local view = {}
  for name, method in pairs(screen) do view[name] = method end

  -- `writer` is the coroutine that is inside `write`, whose text has been copied already.
  local writer, lineIsOpen = nil, false
  local running, sub = coroutine.running, string.sub

  local function copy(text)
    if writer == running() or text == '' then return end
    lineIsOpen = sub(text, -1) ~= '\n'
    emit(text)
  end

  for _, name in ipairs({ 'write', 'blit' }) do
    view[name] = function(text, ...)
      copy(tostring(text))
      return screen[name](text, ...)
    end
  end

  function view.setCursorPos(x, y)
    local column, row = screen.getCursorPos()
    screen.setCursorPos(x, y)
    if lineIsOpen and (y ~= row or x < column) then copy('\n') end
  end

  function _G.write(text)
    if current() ~= view or (type(text) ~= 'string' and type(text) ~= 'number') then return nativeWrite(text) end
    writer = nil
    copy(tostring(text))
    writer = running()
    local lines = nativeWrite(text)
    writer = nil
    return lines
  end

  -- The ROM's standard output holds on to the `write` that it started with.
  local stdout = rawget(io.stdout, '_handle')
  if stdout then stdout.write = _G.write end
  term.redirect(view)
  return function() lineIsOpen = false end
end
