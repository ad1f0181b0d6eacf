-- A test library for ComputerCraft. It needs no other file, so it can be copied to a computer as /apis/libtest.lua.
--
--   local testlib = require('/apis/libtest')({ ... })
--   testlib.test('adds', function() assert(1 + 1 == 2) end)
--   testlib.run()

-- Tests replace globals, so all that runs beside a case is taken now.
local create, wrap, resume = coroutine.create, coroutine.wrap, coroutine.resume
local running, status, yield = coroutine.running, coroutine.status, coroutine.yield
local getinfo, sethook = debug.getinfo, debug.sethook
local epoch, queueEvent, startTimer, cancelTimer = os.epoch, os.queueEvent, os.startTimer, os.cancelTimer
local currentScreen, redirect = term.current, term.redirect
local pack, unpack, serialise = table.pack, table.unpack, textutils.serialise
local error, getmetatable, pcall, rawget, tostring, type = error, getmetatable, pcall, rawget, tostring, type

local DEFAULT_TIMEOUT = 3
local INSTRUCTIONS_PER_CHECK = 10000
local MOST_FRAMES = 100

local libtest = {}

-- Returns { pretty, verbose, timeout, files }. The timeout is in seconds: 0 for none, nil if it was not given.
function libtest.parseArguments(args)
  local options, index = { files = {} }, 1
  while args[index] do
    local word = tostring(args[index])
    if word == '--pretty' or word == '--verbose' then
      options[word:sub(3)] = true
    elseif word == '--no-timeout' then
      options.timeout = 0
    elseif word == '--timeout' then
      index = index + 1
      options.timeout = tonumber(args[index] or '')
      if not options.timeout or options.timeout < 0 then error('--timeout takes a number of seconds', 0) end
    elseif word:sub(1, 1) == '-' then
      options.unknown = word
    else
      options.files[#options.files + 1] = word
    end
    index = index + 1
  end
  return options
end

-- The Lua frames of a coroutine, innermost first. Unlike a traceback, they hold whole paths.
function libtest.framesOf(thread)
  local frames = {}
  for level = 0, MOST_FRAMES do
    local info = getinfo(thread, level, 'Sl')
    if not info then break end
    if info.currentline > 0 then frames[#frames + 1] = { source = info.source, line = info.currentline } end
  end
  return frames
end

-- Describes a raised value, which may be of any type: { message, frames, expected, actual }.
function libtest.failureOf(raised, thread)
  local failure = { frames = libtest.framesOf(thread or running()) }
  local isTable = type(raised) == 'table'
  local ok, text = pcall(isTable and not getmetatable(raised) and serialise or tostring, raised)
  failure.message = ok and type(text) == 'string' and text or 'an error that is a ' .. type(raised)
  if raised == nil or text == '' then failure.message = 'an error with no message' end
  if isTable and rawget(raised, 'fail') then
    local expected, actual = rawget(raised, 'expected'), rawget(raised, 'actual')
    if type(expected) == 'string' and type(actual) == 'string' then
      failure.expected, failure.actual = expected, actual
    end
  end
  return failure
end

-- The case that has the processor at this moment, if it has a time limit.
local active

local function interrupt()
  local case = active
  if not case or running() == case.runner or epoch('utc') < case.deadline then return end
  case.frames = case.frames or libtest.framesOf(running())
  -- From now on every instruction raises, so a loop around `pcall` ends too.
  sethook(interrupt, '', 1)
  error('libtest timeout', 0)
end

local function createInterruptible(body)
  local ok, thread = pcall(create, body)
  if not ok then error(thread, 2) end
  sethook(thread, interrupt, '', INSTRUCTIONS_PER_CHECK)
  return thread
end

local function wrapInterruptible(body)
  if type(body) ~= 'function' then error(select(2, pcall(wrap, body)), 2) end
  return wrap(function(...)
    sethook(interrupt, '', INSTRUCTIONS_PER_CHECK)
    return body(...)
  end)
end

-- Calls `body`, and returns its failure, if any. Coroutines inherit no hook, so those made meanwhile are given one.
function libtest.supervise(body, ...)
  local outermost = coroutine.create == create
  if outermost then coroutine.create, coroutine.wrap = createInterruptible, wrapInterruptible end
  local ok, failure = xpcall(body, libtest.failureOf, ...)
  if outermost then coroutine.create, coroutine.wrap = create, wrap end
  if ok then return nil end
  -- The handler itself may fail, as when the stack is full.
  return type(failure) == 'table' and failure or { message = tostring(failure), frames = {} }
end

local function drainEvents()
  queueEvent('libtest_drained')
  repeat until yield() == 'libtest_drained'
end

-- Passes events to the case until it ends or its time is up. Returns what its last `resume` did.
local function drive(thread, case)
  local event, timer = { n = 0 }, nil
  local ok, result = true, nil
  repeat
    if type(result) ~= 'string' or event[1] == result or event[1] == 'terminate' then
      active = case
      ok, result = resume(thread, unpack(event, 1, event.n))
      active = nil
    end
    if status(thread) == 'dead' then break end
    if case and (not timer or (event[1] == 'timer' and event[2] == timer)) then
      timer = startTimer((case.deadline - epoch('utc') + 10) / 1000)
    end
    event = pack(yield())
  until case and epoch('utc') >= case.deadline
  if timer then cancelTimer(timer) end
  return ok, result
end

-- Runs one case, { body, finish }, for at most `seconds` (0 for no limit). Returns its failure, if any.
function libtest.runCase(case, seconds)
  seconds = seconds or DEFAULT_TIMEOUT
  drainEvents()
  local screen, thread = currentScreen(), createInterruptible(case.body)
  local limit = seconds > 0 and { deadline = epoch('utc') + seconds * 1000, runner = running() } or nil
  local ok, raised = drive(thread, limit)
  local late = limit and epoch('utc') >= limit.deadline
  if case.finish then case.finish() end
  redirect(screen)
  -- A shutdown takes effect at the next yield, and must count against the case that asked for it.
  drainEvents()
  if late then
    local message = 'libtest timeout: the case took more than ' .. seconds .. ' s'
    return { message = message, timeout = true, frames = limit.frames or libtest.framesOf(thread) }
  end
  return not ok and libtest.failureOf(raised, thread) or nil
end

local function say(options, colour, text)
  local old = options.pretty and term.isColour() and term.getTextColour()
  if old then term.setTextColour(colour) end
  print(text)
  if old then term.setTextColour(old) end
end

-- Runs cases and shows the results on the screen. Returns how many failed.
function libtest.runOnScreen(cases, options)
  local failed = 0
  for _, case in ipairs(cases) do
    if options.verbose then say(options, colours.lightGrey, 'RUN  ' .. case.name) end
    local failure = libtest.runCase(case, options.timeout)
    if failure then
      failed = failed + 1
      say(options, colours.red, 'FAIL ' .. case.name .. ': ' .. failure.message)
      for _, frame in ipairs(options.verbose and failure.frames or {}) do
        say(options, colours.lightGrey, '  at ' .. frame.source:sub(2) .. ':' .. frame.line)
      end
    elseif options.pretty or options.verbose then
      say(options, colours.green, 'PASS ' .. case.name)
    end
  end
  return failed
end

-- The cases of one file. `serve(cases, options)` is called once, to run them.
function libtest.newSuite(serve)
  local suite = { cases = {}, started = false }

  function suite.add(case)
    if suite.started then error('"' .. case.name .. '" is registered after the cases have started', 3) end
    case.frames = libtest.framesOf(running())
    suite.cases[#suite.cases + 1] = case
  end

  function suite.run(args)
    if suite.started then return end
    if #suite.cases == 0 then error('the file registers no case', 3) end
    local options = libtest.parseArguments(args or {})
    suite.started = true
    serve(suite.cases, options)
  end

  -- Gives `testlib` this suite's `test` and `run`.
  function suite.adopt(testlib, args)
    function testlib.test(name, body)
      if type(name) ~= 'string' or type(body) ~= 'function' then error('test takes a name and a function', 2) end
      suite.add({ name = name, body = body })
    end
    function testlib.run()
      suite.run(args)
      return true
    end
    return testlib
  end

  return suite
end

-- What `require('/apis/libtest')` gives a file of `suite`. A project's own library keeps all but `test` and `run`.
local function libraryFor(suite, env)
  local own = fs.exists('/apis/libtest.lua') and assert(loadfile('/apis/libtest.lua', nil, env))()
  if type(own) == 'table' and not (getmetatable(own) or {}).__call then return suite.adopt(own) end
  return function(args, ...)
    local testlib = own and own(args, ...) or {}
    if type(testlib) ~= 'table' then error('/apis/libtest.lua must give a table with test and run', 2) end
    return suite.adopt(testlib, args)
  end
end

-- The environment that the shell would give the program at `path`, with its cases going to `suite`.
function libtest.environmentFor(suite, path, directory)
  local env = setmetatable({ shell = shell, multishell = multishell }, { __index = _G })
  env.require, env.package = dofile('/rom/modules/main/cc/require.lua').make(env, directory or fs.getDir(path))
  local findPreloaded = env.package.loaders[1]
  env.package.loaders[1] = function(name)
    if not ('/' .. name):find('[./]apis[./]libtest$') then return findPreloaded(name) end
    return function() return libraryFor(suite, env) end
  end
  return env
end

return setmetatable(libtest, {
  __call = function(_, args)
    return libtest.newSuite(function(cases, options)
      local failed
      local failure = libtest.supervise(function() failed = libtest.runOnScreen(cases, options) end)
      if failure or failed > 0 then error(failure and failure.message or failed .. ' of ' .. #cases .. ' failed', 0) end
      print(#cases .. ' passed')
    end).adopt({}, args)
  end,
})
