-- The test computer's side of the other computers, which run run-program.lua. It passes their records on to the host.
--
-- Each has a folder with a link. The command `sync NUMBER [MONITOR]` asks it to handle the events that it has, to save
-- its screen in a file named by the number, and to answer `synced NUMBER`. It sends `crashed` after a crash's record.

local context, hostLink = ...
local callPeripheral, exists, open, makeDir = peripheral.call, fs.exists, fs.open, fs.makeDir
local match, next, tonumber = string.match, next, tonumber

local computers, byId = {}, {}
local hasCrashed = false
-- Whether a computer has been started since `computers.beginCase`.
local isAdded = false
-- The id of a computer that has been asked something and has not answered.
local awaited

local function folderOf(id)
  return context.folder .. id .. '/'
end

local function save(path, text)
  local file = assert(open(path, 'w'))
  file.write(text)
  file.close()
end

function context.peripherals.onComputer(id)
  if id == 0 or byId[id] then return end
  local folder = folderOf(id)
  makeDir(folder)
  save(folder .. 'records', '')
  byId[id] = { link = context.openLink(folder .. 'commands', folder .. 'records'), asked = 0, answered = 0 }
  isAdded = true
end

local function forward(computer)
  for line in computer.link.poll do
    local number = tonumber(match(line, '^synced (%d+)$') or '')
    if number then
      computer.answered = number
    elseif line == 'crashed' then
      hasCrashed = true
    else
      hostLink.sendLine(line)
    end
  end
end

-- Returns a failure if a computer has crashed, since the case would probably wait for it in vain. The host has the
-- crash's own record, so the failure only says that the case was cut short.
function computers.poll()
  for _, computer in next, byId do forward(computer) end
  if not hasCrashed then return nil end
  hasCrashed = false
  return { message = 'another computer has crashed', frames = {}, isEcho = true }
end

-- Waits without yielding, so that the case loses no event. The other computer has a thread of its own.
local function sync(id, monitor)
  local computer = byId[id]
  computer.asked = computer.asked + 1
  computer.link.sendLine('sync ' .. computer.asked .. (monitor and ' ' .. monitor or ''))
  awaited = id
  repeat
    local isOn = callPeripheral('computer_' .. id, 'isOn')
    forward(computer)
  until computer.answered >= computer.asked or not isOn
  awaited = nil
  return computer.answered >= computer.asked and folderOf(id) .. computer.asked
end

function computers.beginCase()
  isAdded, hasCrashed, awaited = false, false, nil
end

-- After a case: the computer that it was still waiting for, if any.
function computers.unanswered()
  return awaited
end

-- Lets every computer handle what it has been sent, so that its output, crash and coverage count for this case.
function computers.settle()
  for id in next, byId do sync(id) end
end

-- The emulator frees a computer while others may still send to it, so only a fresh emulator is safely rid of one.
function computers.needFreshEmulator()
  return isAdded
end

local function readScreen(id, monitor)
  local path = sync(id, monitor)
  if not path then error('computer ' .. id .. ' is off', 3) end
  if not exists(path) then error('computer ' .. id .. ' has no monitor "' .. tostring(monitor) .. '"', 3) end
  local file = open(path, 'r')
  local text = file.readAll() or ''
  file.close()
  return text
end

local USAGE = 'startComputer takes the path of a program, and a table with any of id, args and peripherals'
local OPTIONS = { id = 'number', args = 'table', peripherals = 'table' }

function computers.start(program, options)
  options = options or {}
  if type(program) ~= 'string' or type(options) ~= 'table' then error(USAGE, 2) end
  for name, value in next, options do
    if type(value) ~= OPTIONS[name] then error(USAGE, 2) end
  end
  local path = shell.resolveProgram(program)
  if not path then error('there is no program ' .. program .. '; is its folder in craftos.mounts?', 2) end
  local id = options.id or 1
  while not options.id and byId[id] do id = id + 1 end
  if id < 1 or id % 1 ~= 0 then error("a computer's id must be a whole number above 0", 2) end
  if byId[id] then error('computer ' .. id .. ' has been started already', 2) end
  local peripherals = options.peripherals or { top = 'modem' }
  local plan = { program = '/' .. path, args = options.args or {}, peripherals = peripherals }
  makeDir(folderOf(id))
  save(folderOf(id) .. 'plan.lua', 'return ' .. textutils.serialise(plan))
  assert(periphemu.create(id, 'computer'))
  sync(id)
  return { id = id, screen = function(monitor) return (readScreen(id, monitor)) end }
end

-- The emulator ends only when all its computers have.
for _, name in ipairs({ 'shutdown', 'reboot' }) do
  local native = os[name]
  os[name] = function(...)
    for id in next, byId do callPeripheral('computer_' .. id, 'shutdown') end
    return native(...)
  end
end

return computers
