-- Wraps `periphemu`, to add the monitors that a headless emulator lacks and to detach what a case has attached.

local nativeCreate, nativeRemove = periphemu.create, periphemu.remove
local nativeCall, nativeNames, queueEvent = peripheral.call, peripheral.getNames, os.queueEvent
local error, next, pcall, tostring, type = error, next, pcall, tostring, type

local peripherals = {
  -- Called with its id before a computer is attached.
  onComputer = function() end,
}

local monitors = {}
-- Each modem that the emulator makes takes a slot of a stack that never grows, and removing one can free messages that
-- are still on their way. So a detached modem is only closed and hidden, and comes back when one is wanted there.
local networkOf, hidden = {}, {}
-- While a case runs, the names of what it has attached.
local attached

local function createMonitor(name, width, height)
  width, height = width or 51, height or 19
  local view, scale, monitor = window.create(term.native(), 1, 1, width, height, false), 1, {}
  -- A window has all the methods of a terminal, and some more that a monitor must not have.
  for method in pairs(term.native()) do monitor[method] = view[method] end
  function monitor.getTextScale() return scale end
  function monitor.setTextScale(wanted)
    if type(wanted) ~= 'number' or wanted < 0.5 or wanted > 5 then error('Expected number in range 0.5-5', 2) end
    wanted = math.floor(wanted * 2) / 2
    if wanted == scale then return end
    scale = wanted
    view.reposition(1, 1, math.max(1, math.floor(width / scale)), math.max(1, math.floor(height / scale)))
    view.clear()
    queueEvent('monitor_resize', name)
  end
  return { methods = monitor, view = view }
end

local ON_MONITOR = {
  isPresent = function() return true end,
  getType = function() return 'monitor' end,
  hasType = function(_, kind) return kind == 'monitor' end,
  getMethods = function(methods)
    local names = {}
    for name in next, methods do names[#names + 1] = name end
    return names
  end,
  call = function(methods, name, ...)
    if not methods[name] then error('No such method ' .. tostring(name), 2) end
    return methods[name](...)
  end,
}

for name, answer in pairs(ON_MONITOR) do
  local native = peripheral[name]
  peripheral[name] = function(...)
    local side = ...
    if monitors[side] then return answer(monitors[side].methods, select(2, ...)) end
    if hidden[side] then return native('no such side', select(2, ...)) end
    return native(...)
  end
end

function peripheral.getNames()
  local names = {}
  for _, name in next, nativeNames() do
    if not hidden[name] then names[#names + 1] = name end
  end
  for name in next, monitors do names[#names + 1] = name end
  return names
end

local function attach(name, side, kind, ...)
  if peripheral.isPresent(name) then return false, 'Peripheral already attached on side ' .. name end
  local network = kind == 'modem' and (... or 0) or nil
  if kind == 'monitor' or (hidden[name] and network == networkOf[name]) then
    if kind == 'monitor' then monitors[name] = createMonitor(name, ...) else hidden[name] = nil end
    queueEvent('peripheral', name)
    return true
  end
  if hidden[name] then nativeRemove(name) end
  hidden[name], networkOf[name] = nil, network
  local id = kind == 'computer' and tonumber(name:match('^computer_(%d+)$'))
  if id then peripherals.onComputer(id) end
  return nativeCreate(side, kind, ...)
end

-- A number stands for a name such as `monitor_1`.
function peripherals.nameOf(side, kind)
  return tostring(side):find('^%d+$') and tostring(kind) .. '_' .. side or tostring(side)
end

function periphemu.create(side, kind, ...)
  local name = peripherals.nameOf(side, kind)
  local ok, created, problem = pcall(attach, name, side, kind, ...)
  if not ok then error(created, 2) end
  if not created then return false, problem end
  -- Computers go with their emulator: see computers.lua.
  if attached and kind ~= 'computer' then attached[name] = true end
  return true
end

local function remove(name)
  if monitors[name] then
    monitors[name] = nil
  elseif hidden[name] then
    return false
  elseif networkOf[name] then
    nativeCall(name, 'closeAll')
    hidden[name] = true
  else
    return nativeRemove(name)
  end
  queueEvent('peripheral_detach', name)
  return true
end
periphemu.remove = remove

-- The window that holds what a monitor shows.
function peripherals.viewOf(name)
  return monitors[name] and monitors[name].view
end

function peripherals.beginCase()
  attached = {}
end

function peripherals.endCase()
  for name in next, attached do remove(name) end
  attached = nil
end

return peripherals
