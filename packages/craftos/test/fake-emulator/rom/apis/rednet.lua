-- The fake emulator's `rednet`. Returns the loop that runs beside the shell.
local id, modem = os.getComputerID(), nil
_G.rednet = {}

function rednet.open(side)
  if peripheral.getType(side) ~= 'modem' then error('No such modem: ' .. side, 2) end
  modem = side
  peripheral.call(side, 'open', id)
end

function rednet.send(to, message, protocol)
  peripheral.call(modem, 'transmit', to, id, { message = message, protocol = protocol, isRednet = true })
end

function rednet.receive(wanted, seconds)
  local timer = seconds and os.startTimer(seconds)
  while true do
    local event, sender, message, protocol = os.pullEvent()
    if event == 'timer' and sender == timer then return nil end
    if event == 'rednet_message' and (wanted or protocol) == protocol then return sender, message, protocol end
  end
end

return function()
  while true do
    local _, _, _, sender, packet = coroutine.yield('modem_message')
    if type(packet) == 'table' and packet.isRednet then
      os.queueEvent('rednet_message', sender, packet.message, packet.protocol)
    end
  end
end
