-- The fake emulator's events and output. It runs the script, and returns if the computer reboots.
local host = _G.host
_G.host, _G.require, _G.package = nil, nil, nil

local queue, timers, lastTimer, ending = {}, {}, 0, nil

local function queueEvent(...) queue[#queue + 1] = table.pack(...) end

local function stop(how)
  ending = how
  while true do coroutine.yield() end
end

_G.os = {
  epoch = function() return host.now() end,
  getComputerID = function() return host.id end,
  queueEvent = queueEvent,
  cancelTimer = function(id) timers[id] = nil end,
  pullEventRaw = coroutine.yield,
  shutdown = function(status) stop(status or 0) end,
  reboot = function() stop('reboot') end,
}

function os.startTimer(seconds)
  lastTimer = lastTimer + 1
  timers[lastTimer] = host.now() + seconds * 1000
  return lastTimer
end

-- An alarm never rings here.
function os.setAlarm() return 0 end
function os.cancelAlarm() end

function os.pullEvent(filter)
  local event = table.pack(coroutine.yield(filter))
  if event[1] == 'terminate' then error('Terminated', 0) end
  return table.unpack(event, 1, event.n)
end

function _G.sleep(seconds)
  local timer = os.startTimer(seconds)
  repeat until select(2, os.pullEvent('timer')) == timer
end

_G.colours = { white = 1, yellow = 16, red = 16384, black = 32768 }
_G.http = host.hasHttp() and {} or nil

_G.textutils = {}
function _G.textutils.serialise(value)
  if type(value) ~= 'table' then return (('%q'):format(value):gsub('\\\n', '\\n')) end
  local fields = {}
  for key, field in pairs(value) do
    local name = type(key) == 'string' and key:match('^%a%w*$') or '[' .. textutils.serialise(key) .. ']'
    fields[#fields + 1] = name .. ' = ' .. textutils.serialise(field)
  end
  return '{ ' .. table.concat(fields, ', ') .. ' }'
end

dofile('/rom/apis/parallel.lua')
dofile('/rom/apis/term.lua')
local receiveMessages = loadfile('/rom/apis/peripheral.lua')(host)
local runRednet = dofile('/rom/apis/rednet.lua')

local function nextEvent()
  while not queue[1] do
    local first
    for id, due in pairs(timers) do
      if not first or due < timers[first] then first = id end
    end
    local isListening = receiveMessages()
    local delay = queue[1] and 0 or first and timers[first] - host.now() or 60000
    host.wait(isListening and math.min(delay, 5) or delay)
    if first and timers[first] <= host.now() then
      timers[first] = nil
      queueEvent('timer', first)
    end
  end
  return table.remove(queue, 1)
end

function _G.write(text)
  for line, newline in tostring(text):gmatch('([^\n]*)(\n?)') do
    term.write(line)
    local _, row = term.getCursorPos()
    if newline ~= '' and row == select(2, term.getSize()) then
      term.scroll(1)
      term.setCursorPos(1, row)
    elseif newline ~= '' then
      term.setCursorPos(1, row + 1)
    end
  end
end

function _G.print(...)
  local words = table.pack(...)
  for index = 1, words.n do words[index] = tostring(words[index]) end
  write(table.concat(words, '\t') .. '\n')
end
_G.printError = print

local stdout = { _handle = { write = write } }
_G.io = { stdout = stdout, input = function() end, output = function() return stdout end }
function _G.io.write(text) stdout._handle.write(text) end

local environmentIn = dofile('/rom/programs/shell.lua')

local function runShell()
  local env = environmentIn('')
  for _, name in ipairs(fs.list('/rom/autorun')) do env.shell.run('/rom/autorun/' .. name) end
  printError(select(2, pcall(load(host.script(), '@startup.lua', 't', env))))
  -- The emulator would now wait at its prompt.
  while true do coroutine.yield() end
end

local computer = coroutine.create(function() parallel.waitForAny(runShell, runRednet) end)

local event, filter = { n = 0 }, nil
while true do
  if not filter or filter == event[1] then
    filter = select(2, assert(coroutine.resume(computer, table.unpack(event, 1, event.n))))
  end
  if ending == 'reboot' then return end
  if ending then host.exit(ending) end
  event = nextEvent()
end
