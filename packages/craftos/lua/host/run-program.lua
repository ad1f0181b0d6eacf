-- Runs a computer that a test has attached: the program that it was given, or else its startup files.
-- computers.lua is the other end of its link.

local context = ...
local libtest, id = context.libtest, os.getComputerID()
local folder = context.folder .. id .. '/'
-- Only the test's own computer reads a link, so one that another has attached is left to the ROM.
if not fs.exists(folder .. 'commands') then return end

local link = context.openLink(folder .. 'records', folder .. 'commands')
local screen = context.include('host/screen', context.peripherals)
context.include('host/capture')(function(text) link.send({ type = 'print', computer = id, text = text }) end)

local function sendHits()
  local hits = context.takeHits()
  if hits[1] then link.send({ type = 'hits', hits = hits }) end
end

for _, name in ipairs({ 'shutdown', 'reboot' }) do
  local native = os[name]
  os[name] = function()
    sendHits()
    return native()
  end
end

-- A command is answered one poll after it was read, since `rednet` takes two events to deliver a message.
local pending

local function answer()
  local number, monitor = (pending or ''):match('^sync (%d+) ?(.*)$')
  if number then
    local text = screen.read(monitor ~= '' and monitor or nil)
    if text then
      local file = fs.open(folder .. number, 'w')
      file.write(text)
      file.close()
    end
    sendHits()
    link.sendLine('synced ' .. number)
  end
  pending = link.poll()
end

local function startupFiles()
  local files = { shell.resolveProgram('/startup') }
  for _, name in ipairs(fs.isDir('/startup') and fs.list('/startup') or {}) do
    if not fs.isDir('/startup/' .. name) then files[#files + 1] = 'startup/' .. name end
  end
  return files
end

local crash

local function execute(path, ...)
  if crash or shell.execute(path, ...) then return end
  -- The shell draws a syntax error in its own way. A program that ends with `error()` has no message, and no crash.
  local _, problem = loadfile(path)
  crash = context.takeCrash() or problem and { message = problem, frames = {} }
end

local function main()
  if not fs.exists(folder .. 'plan.lua') then
    for _, path in ipairs(startupFiles()) do execute('/' .. path) end
    return
  end
  local plan = dofile(folder .. 'plan.lua')
  for side, kind in pairs(plan.peripherals) do
    -- After a reboot, the emulator's own peripherals are still there.
    if not peripheral.isPresent(tostring(side)) then
      assert(periphemu.create(side, table.unpack(type(kind) == 'table' and kind or { kind })))
    end
  end
  for index, word in ipairs(plan.args) do plan.args[index] = tostring(word) end
  execute(plan.program, table.unpack(plan.args))
end

libtest.supervise(function()
  local failure = libtest.drive(main, { yieldTimeout = context.yieldTimeout, poll = answer, pollEvery = 10 }) or crash
  if failure then
    link.send({ type = 'crash', computer = id, failure = failure })
    link.sendLine('crashed')
  end
  libtest.drive(function()
    while true do coroutine.yield() end
  end, { poll = answer, pollEvery = 10 })
end)
