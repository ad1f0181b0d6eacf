-- The emulator's --script: loads one test file, lists its cases, and runs each that the host asks for.
-- It never returns, or the project's own /startup would run. src/records.ts describes what it sends.

local LUA, LINK = '/.testscript/lua/', '/.testscript/link'
local REBOOTED = 75
local shutdown, tonumber = os.shutdown, tonumber

local function include(name, ...)
  return assert(loadfile(LUA .. name .. '.lua', nil, _ENV))(...)
end

include('autorun/read-only')
-- A computer that a test has attached runs this script too.
if os.getComputerID() ~= 0 then return end
if not fs.exists(LINK .. '/job.lua') then shutdown(REBOOTED) end

local link = include('host/link')(LINK)
local job = link.job
local libtest = include('apis/libtest')
local takeHits = job.coverage and include('host/coverage')(job.coverage) or function() return {} end
include('host/capture')(function(text) link.send({ type = 'print', text = text }) end)

local function lineOf(case)
  for _, frame in ipairs(case.frames) do
    if frame.source == '@' .. job.path then return frame.line end
  end
  return 1
end

-- A spec has run to its end before its cases start, while `run` is called from within a file.
local hasEnded = false

local function serve(cases, options)
  local listed, timeout = {}, job.forcedTimeout or options.timeout or job.timeout
  for index, case in ipairs(cases) do
    listed[index] = { name = case.name, suite = case.suite or {}, line = lineOf(case), pending = case.pending }
  end
  link.send({ type = 'ready', cases = listed, timeout = timeout, hasEnded = hasEnded })
  while true do
    local command = link.receive()
    if not command then shutdown() end
    if command == 'finish' then return end
    local case = cases[tonumber(command)]
    local failure = case.failure or libtest.runCase(case, timeout)
    link.send({ type = 'result', failure = failure, hits = takeHits() })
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
  if not job.isSpec then return runFile(env) end

  include('host/mcfly', libtest, include('host/expect'))(env, suite)
  local failure = libtest.supervise(runFile, env)
  if failure and suite.started then return link.send({ type = 'end', failure = failure, hits = takeHits() }) end
  if failure then suite.add({ name = job.path:match('[^/]*$'), failure = failure }) end
  hasEnded = true
  if #suite.cases > 0 then suite.run() end
end

link.send({ type = 'hello' })
local failure = libtest.supervise(main)
link.send({ type = 'end', failure = failure, hits = takeHits() })
shutdown()
