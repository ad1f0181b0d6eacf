-- Gives the computer a screen that can be read, and reads that and its monitors.

local peripherals = ...
local width, height = term.getSize()
-- Nobody looks at a headless screen, and painting it is slow, so this window is never shown.
local own, terminal = window.create(term.current(), 1, 1, width, height, false), {}
for name, method in pairs(term.current()) do terminal[name] = own[name] or method end
term.redirect(terminal)

local screen = {}

-- The text of the screen, or of the monitor of that name, without blanks at the ends of lines or empty lines at the
-- bottom. Returns nil if there is no such monitor.
function screen.read(name)
  local view = name == nil and own or peripherals.viewOf(name)
  if not view then return nil end
  local lines = {}
  for row = 1, select(2, view.getSize()) do lines[row] = view.getLine(row):gsub(' +$', '') end
  return (table.concat(lines, '\n'):gsub('\n+$', ''))
end

local white, black = colours.white, colours.black

function screen.reset()
  own.setTextColour(white)
  own.setBackgroundColour(black)
  own.clear()
  own.setCursorPos(1, 1)
end

return screen
