-- The fake emulator's `window` and `term`. They keep text, and no colours.
local function create(_, _, _, width, height)
  local lines, column, row, view = {}, 1, 1, {}
  function view.getLine(y) return ((lines[y] or '') .. (' '):rep(width)):sub(1, width) end
  function view.write(text)
    text = tostring(text)
    local line = view.getLine(row)
    lines[row], column = line:sub(1, column - 1) .. text .. line:sub(column + #text), column + #text
  end
  function view.scroll(count)
    for y = 1, height do lines[y] = y + count <= height and lines[y + count] or nil end
  end
  function view.clear() lines = {} end
  function view.setCursorPos(x, y) column, row = x, y end
  function view.getCursorPos() return column, row end
  function view.getSize() return width, height end
  function view.reposition(_, _, wide, high) width, height = wide, high end
  function view.isColour() return false end
  function view.setTextColour() end
  function view.setBackgroundColour() end
  return view
end
_G.window = { create = create }

local screen, native = create(nil, 1, 1, 51, 19), create(nil, 1, 1, 51, 19)
native.getLine, native.reposition = nil, nil
_G.term = { current = function() return screen end, native = function() return native end }
for name in pairs(native) do
  term[name] = function(...) return screen[name](...) end
end
function term.redirect(target)
  local old = screen
  screen = target
  return old
end
