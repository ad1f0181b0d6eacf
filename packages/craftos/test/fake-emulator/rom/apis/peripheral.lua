-- The fake emulator's `peripheral` and `periphemu`, with modems, chests and computers.
-- Returns a function that queues the messages that have come, and tells whether any more can.
local host = ...
local attached = {}

local MAKERS = {
  chest = function() return { size = function() return 27 end } end,
  computer = function(name)
    local id = tonumber(name:match('%d+'))
    host.turnOn(id)
    return { isOn = function() return host.isOn(id) end, shutdown = function() end }
  end,
  modem = function(name)
    local channels = {}
    return {
      open = function(channel) channels[channel] = true end,
      isOpen = function(channel) return channels[channel] == true end,
      closeAll = function() channels = {} end,
      transmit = function(...) host.transmit(textutils.serialise({ host.id .. name, ... })) end,
    }
  end,
}

_G.periphemu = {}
function periphemu.create(side, kind)
  local name = type(side) == 'number' and kind .. '_' .. side or side
  if not MAKERS[kind] then return false, 'No peripheral named ' .. kind end
  attached[name] = { kind = kind, methods = MAKERS[kind](name) }
  os.queueEvent('peripheral', name)
  return true
end
function periphemu.remove(name)
  local was = attached[name]
  attached[name] = nil
  return was ~= nil
end

local function keysOf(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  return keys
end

_G.peripheral = {
  getNames = function() return keysOf(attached) end,
  isPresent = function(name) return attached[name] ~= nil end,
  getType = function(name) return attached[name] and attached[name].kind end,
  hasType = function(name, kind) return attached[name] and attached[name].kind == kind end,
  getMethods = function(name) return attached[name] and keysOf(attached[name].methods) end,
  call = function(name, method, ...) return attached[name] and attached[name].methods[method](...) end,
}

function peripheral.wrap(name)
  if not peripheral.isPresent(name) then return nil end
  local wrapped = {}
  for _, method in ipairs(peripheral.getMethods(name)) do
    wrapped[method] = function(...) return peripheral.call(name, method, ...) end
  end
  return wrapped
end

function peripheral.find(kind)
  for _, name in ipairs(peripheral.getNames()) do
    if peripheral.hasType(name, kind) then return peripheral.wrap(name) end
  end
  return nil
end

return function()
  if not next(attached) then return false end
  for line in host.hear():gmatch('[^\n]+') do
    local sender, channel, reply, message = table.unpack(load('return ' .. line)())
    for name, each in pairs(attached) do
      if each.kind == 'modem' and sender ~= host.id .. name and each.methods.isOpen(channel) then
        os.queueEvent('modem_message', name, channel, reply, message, 0)
      end
    end
  end
  return true
end
