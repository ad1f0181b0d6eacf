-- Loads one test file, lists its cases, and runs each that the host asks for. src/records.ts describes what it sends.

local context = ...
local include, libtest, peripherals, folder = context.include, context.libtest, context.peripherals, context.folder
local takeCrash, takeHits = context.takeCrash, context.takeHits
local REBOOTED = 75
local shutdown, match, tonumber = os.shutdown, string.match, tonumber

if not fs.exists(folder .. 'job.lua') then shutdown(REBOOTED) end
local job = dofile(folder .. 'job.lua')
local link = context.openLink(folder .. 'records', folder .. 'commands')
-- Without their names, no test can open these by accident. Windows keeps the name of a file that is open.
for _, name in ipairs({ 'job.lua', 'records', 'commands' }) do pcall(fs.delete, folder .. name) end

local screen, computers = include('host/screen', peripherals), include('host/computers', context, link)
local endLine = include('host/capture')(function(text) link.send({ type = 'print', text = text }) end)

libtest.helpers.startComputer = computers.start

function libtest.helpers.attach(side, kind, ...)
  if side == nil or type(kind) ~= 'string' then error('attach takes a side and a type of peripheral', 2) end
  local ok, problem = periphemu.create(side, kind, ...)
  if not ok then error(problem, 2) end
  return peripheral.wrap(peripherals.nameOf(side, kind))
end

function libtest.helpers.screen(monitor)
  return screen.read(monitor) or error('screen takes nothing, or the side of a monitor that is attached', 2)
end

local function sendVerdict(kind, result)
  link.send({
    type = kind,
    failures = result.failures,
    skipped = result.skipped,
    crash = takeCrash(),
    busyComputer = computers.unanswered(),
    hits = takeHits(),
    needsFreshEmulator = computers.needFreshEmulator(),
  })
end

local function linesOf(case)
  local lines = {}
  for _, frame in ipairs(case.frames) do
    if frame.source == '@' .. job.path then lines[#lines + 1] = frame.line end
  end
  return lines
end

local function optionsFor(timeout)
  return {
    timeout = timeout,
    yieldTimeout = context.yieldTimeout,
    poll = computers.poll,
    prepare = function()
      peripherals.beginCase()
      computers.beginCase()
      screen.reset()
      endLine()
      takeCrash()
    end,
    settle = computers.settle,
    restore = peripherals.endCase,
  }
end

-- A spec has run to its end before its cases start, while `run` is called from within a file.
local hasEnded = false
local ending = { failures = {} }

local function serve(suite, options)
  local listed = {}
  for index, case in ipairs(suite.cases) do
    listed[index] = { name = case.name, suite = case.suite or {}, lines = linesOf(case), pending = case.pending }
  end
  local isAllRun = hasEnded and not suite.afterAll[1]
  link.send({ type = 'ready', cases = listed, timeout = options.timeout, hasEnded = isAllRun })
  while true do
    local command, seconds = match(link.receive(), '^(%w+) (.*)$')
    local limits = optionsFor(tonumber(seconds))
    if command == 'finish' then
      ending = libtest.runHooks(suite.afterAll, limits)
      return
    end
    local case = suite.cases[tonumber(command)]
    if suite.beforeAll[1] and not suite.setUp then
      suite.setUp = libtest.runHooks(suite.beforeAll, limits)
      link.send({ type = 'alive' })
    end
    if case.failure then case.failure.isOutsideCase = true end
    sendVerdict('result', case.failure and { failures = { case.failure } } or libtest.runCase(suite, case, limits))
  end
end

local suite = libtest.newSuite(serve)

local function runFile(env)
  local program, problem = load(job.source, '@' .. job.path, 't', env)
  if not program then error(problem, 0) end
  program(table.unpack(job.args))
end

local function main()
  local env = libtest.environmentFor(suite, job.path, job.directory)
  env.arg = { [0] = job.path, table.unpack(job.args) }
  env.package.path = job.pathBefore .. env.package.path .. job.pathAfter
  local runningProgram = shell.getRunningProgram
  local outermost = runningProgram()
  function shell.getRunningProgram()
    return runningProgram() == outermost and job.path:sub(2) or runningProgram()
  end
  -- A file that names its cases at random must name them alike when a fresh emulator loads it again.
  math.randomseed(job.seed)
  if not job.isSpec then return runFile(env) end

  include('host/mcfly', libtest, include('host/expect', libtest))(env, suite)
  local failure = libtest.supervise(runFile, env)
  if failure and suite.started then
    ending.failures[#ending.failures + 1] = failure
    return
  end
  if failure then suite.add({ name = job.path:match('[^/]*$'), failure = failure }) end
  hasEnded = true
  if #suite.cases > 0 then suite.run() end
end

link.send({ type = 'alive' })
local failure
local ownFailure = libtest.supervise(function()
  failure = libtest.drive(main, { yieldTimeout = context.yieldTimeout })
end)
ending.failures[#ending.failures + 1] = ownFailure or failure
sendVerdict('end', ending)
shutdown()
