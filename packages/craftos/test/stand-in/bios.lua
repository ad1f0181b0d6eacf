-- The stand-in's events, terminal and shell. It runs the script, and returns if the computer reboots.
local host, writeToHost = _G.host, _G.writeToHost
_G.host, _G.writeToHost, _G.require, _G.package = nil, nil, nil, nil

local queue, timers, lastTimer, ending = {}, {}, 0, nil

local function stop(how)
  ending = how
  while true do coroutine.yield() end
end

_G.os = {
  epoch = function() return host.now() end,
  getComputerID = function() return 0 end,
  queueEvent = function(...) queue[#queue + 1] = table.pack(...) end,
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

function os.pullEvent(filter)
  local event = table.pack(coroutine.yield(filter))
  if event[1] == 'terminate' then error('Terminated', 0) end
  return table.unpack(event, 1, event.n)
end

function _G.sleep(seconds)
  local timer = os.startTimer(seconds)
  repeat until select(2, os.pullEvent('timer')) == timer
end

local function nextEvent()
  while not queue[1] do
    local first
    for id, due in pairs(timers) do
      if not first or due < timers[first] then first = id end
    end
    host.wait(first and timers[first] - host.now() or 60000)
    if first then timers[first], queue[1] = nil, table.pack('timer', first) end
  end
  return table.remove(queue, 1)
end

_G.parallel = {}
function _G.parallel.waitForAll(...)
  local threads, filters, event = {}, {}, { n = 0 }
  for index, body in ipairs({ ... }) do threads[index] = coroutine.create(body) end
  while true do
    for index, thread in pairs(threads) do
      if not filters[index] or filters[index] == event[1] then
        local ok, result = coroutine.resume(thread, table.unpack(event, 1, event.n))
        if not ok then error(result, 0) end
        filters[index] = result
        if coroutine.status(thread) == 'dead' then threads[index] = nil end
      end
    end
    if not next(threads) then return end
    event = table.pack(coroutine.yield())
  end
end

local column, row = 1, 1
local screen = {
  write = function(text)
    column = column + #text
    writeToHost(text)
  end,
  setCursorPos = function(x, y)
    if y ~= row then writeToHost('\n') end
    column, row = x, y
  end,
  getCursorPos = function() return column, row end,
  isColour = function() return false end,
}
local term = { current = function() return screen end }
for name in pairs(screen) do
  term[name] = function(...) return screen[name](...) end
end
function term.redirect(target)
  local old = screen
  screen = target
  return old
end
_G.term, _G.colours, _G.http = term, {}, host.hasHttp() and {} or nil

function _G.write(text)
  for line, newline in tostring(text):gmatch('([^\n]*)(\n?)') do
    term.write(line)
    if newline ~= '' then term.setCursorPos(1, row + 1) end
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

_G.textutils = {}
function _G.textutils.serialise(value)
  local fields = {}
  for key, field in pairs(value) do fields[#fields + 1] = tostring(key) .. ' = ' .. tostring(field) end
  return '{ ' .. table.concat(fields, ', ') .. ' }'
end

local directory, searchPath, aliases = '', '.:/rom/programs', {}
local shell = {
  dir = function() return directory end,
  setDir = function(path) directory = path end,
  path = function() return searchPath end,
  setPath = function(path) searchPath = path end,
  aliases = function()
    local copy = {}
    for name, program in pairs(aliases) do copy[name] = program end
    return copy
  end,
  setAlias = function(name, program) aliases[name] = program end,
  clearAlias = function(name) aliases[name] = nil end,
  resolve = function(path) return fs.combine(path:find('^/') and '' or directory, path) end,
  getRunningProgram = function() return 'rom/startup.lua' end,
}

local function environmentIn(folder)
  local env = setmetatable({ shell = shell }, { __index = _G })
  env.require, env.package = dofile('/rom/modules/main/cc/require.lua').make(env, folder)
  return env
end

function shell.run(name, ...)
  local path = shell.resolve(fs.exists(shell.resolve(name)) and name or name .. '.lua')
  local ok, problem = pcall(function(...) assert(loadfile(path, nil, environmentIn(fs.getDir(path))))(...) end, ...)
  if not ok then printError(problem) end
  return ok
end

local computer = coroutine.create(function()
  for _, name in ipairs(fs.list('/rom/autorun')) do shell.run('/rom/autorun/' .. name) end
  printError(select(2, pcall(load(host.script(), '@startup.lua', 't', environmentIn('')))))
  -- The emulator would now wait at its prompt.
  while true do coroutine.yield() end
end)

local event, filter = { n = 0 }, nil
while true do
  if not filter or filter == event[1] then
    filter = select(2, assert(coroutine.resume(computer, table.unpack(event, 1, event.n))))
  end
  if ending == 'reboot' then return end
  if ending then host.exit(ending) end
  event = nextEvent()
end
