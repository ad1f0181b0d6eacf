-- A test library for ComputerCraft. It is one long file so that it can be copied to a computer as /apis/libtest.lua.
--
--   local testlib = require('/apis/libtest')({ ... })
--   testlib.test('adds', function() testlib.equal(1 + 1, 2) end)
--   testlib.run()

-- Tests replace globals, so all that runs beside a case is taken now.
local create, wrap, resume = coroutine.create, coroutine.wrap, coroutine.resume
local running, status, yield = coroutine.running, coroutine.status, coroutine.yield
local getinfo, getlocal, sethook = debug.getinfo, debug.getlocal, debug.sethook
local epoch, queueEvent, startTimer, cancelTimer = os.epoch, os.queueEvent, os.startTimer, os.cancelTimer
local setAlarm, cancelAlarm = os.setAlarm, os.cancelAlarm
local currentScreen, redirect = term.current, term.redirect
local pack, unpack, serialise = table.pack, table.unpack, textutils.serialise
local find, sub, max, min, NEVER = string.find, string.sub, math.max, math.min, math.huge
local error, getmetatable, next, pcall, rawget = error, getmetatable, next, pcall, rawget
local setmetatable, tostring, type = setmetatable, tostring, type

local DEFAULT_TIMEOUT = 3
local INSTRUCTIONS_PER_CHECK = 10000
local MOST_FRAMES = 100
local POLL_MS = 50
-- What runs after a case has at least this long, even if the case has used up its time.
local CLEANUP_MS = 1000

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

-- Comparing values

local Failure = { __tostring = function(failure) return failure.message end }

-- Fails the case. `expected` and `actual` are the two sides of a diff.
function libtest.fail(message, expected, actual)
  error(setmetatable({ message = message, fail = true, expected = expected, actual = actual }, Failure))
end

-- Keys are sorted, so that two tables can be compared line by line.
local function show(value, indent, seen)
  if type(value) == 'string' then return (('%q'):format(value):gsub('\\\n', '\\n')) end
  indent, seen = indent or '', seen or {}
  if type(value) ~= 'table' then return tostring(value) end
  if seen[value] then return '<shown above>' end
  if next(value) == nil then return '{}' end
  seen[value] = true
  local keys, lines, inner = {}, {}, indent .. '  '
  for key in next, value do keys[#keys + 1] = key end
  table.sort(keys, function(a, b)
    if type(a) ~= type(b) then return type(a) < type(b) end
    if type(a) == 'number' then return a < b end
    return tostring(a) < tostring(b)
  end)
  for index, key in ipairs(keys) do
    local isName = type(key) == 'string' and find(key, '^[%a_][%w_]*$')
    local label = key == index and '' or isName and key .. ' = ' or '[' .. show(key, inner, seen) .. '] = '
    lines[index] = inner .. label .. show(value[key], inner, seen) .. ',\n'
  end
  return '{\n' .. table.concat(lines) .. indent .. '}'
end

local function brief(value)
  local text = show(value):gsub(',?\n *}', ' }'):gsub('\n *', ' ')
  return #text > 200 and sub(text, 1, 200) .. '...' or text
end

-- Whether `actual` has all that `wanted` has and, if `exact`, nothing more. A pair met again is taken to agree.
local function covers(actual, wanted, exact, met)
  if actual == wanted then return true end
  if type(actual) ~= 'table' or type(wanted) ~= 'table' then return false end
  met[actual] = met[actual] or {}
  if met[actual][wanted] then return true end
  met[actual][wanted] = true
  for key, value in pairs(wanted) do
    if not covers(actual[key], value, exact, met) then return false end
  end
  for key in pairs(exact and actual or {}) do
    if wanted[key] == nil then return false end
  end
  return true
end

libtest.brief, libtest.covers = brief, covers

-- Fails the case because `actual` does not stand in `relation` to `wanted`, with a diff where one would help.
function libtest.failUnlike(actual, relation, wanted, context)
  local message = 'expected ' .. brief(actual) .. ' to ' .. relation .. ' ' .. brief(wanted)
  if context then message = tostring(context) .. '\n' .. message end
  local kind = type(wanted) == type(actual) and type(wanted)
  if kind == 'string' and find(wanted .. actual, '\n') then libtest.fail(message, wanted, actual) end
  if kind ~= 'table' then libtest.fail(message) end
  if show(wanted) ~= show(actual) then libtest.fail(message, show(wanted), show(actual)) end
  libtest.fail(message .. ' (they look alike, but are different tables)')
end

-- Describing failures

-- Adds the coroutines that a frame holds in its variables, alone or in a list, to the list for their status.
local function findCoroutines(thread, level, byStatus)
  for index = 1, 255 do
    -- On the running coroutine, this function is a frame too.
    local name, value = getlocal(thread, thread == running() and level + 1 or level, index)
    if not name then return end
    for _, each in next, type(value) == 'table' and value or { value } do
      local list = type(each) == 'thread' and getinfo(each, 0, 'l') and byStatus[status(each)]
      if list then list[#list + 1] = each end
    end
  end
end

-- The Lua frames of a coroutine, innermost first. Unlike a traceback, they hold whole paths. The ROM's `parallel` and
-- `shell.run` run code in coroutines of their own, so the frames of those come first.
function libtest.framesOf(thread, frames, seen)
  frames, seen = frames or {}, seen or {}
  if seen[thread] then return frames end
  seen[thread] = true
  local own, busy, crashed, waiting = {}, {}, {}, {}
  for level = 0, MOST_FRAMES do
    local info = getinfo(thread, level, 'Sl')
    if not info then break end
    if info.currentline > 0 then own[#own + 1] = { source = info.source, line = info.currentline } end
    if find(info.source, '^@/?rom/') then
      findCoroutines(thread, level, { running = busy, normal = busy, dead = crashed, suspended = waiting })
    end
  end
  for _, inner in next, busy[1] and busy or crashed[1] and crashed or waiting do
    libtest.framesOf(inner, frames, seen)
  end
  for index = 1, #own do frames[#frames + 1] = own[index] end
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

-- Running code under time limits

-- The run that has the processor at this moment: see `libtest.drive`.
local active

-- Returns the limit that a run has gone past, if any: 'case' or 'yield'.
local function limitReached(run)
  if not run.reached and epoch('utc') >= min(run.deadline, run.yieldBy) then
    run.reached = run.yieldBy < run.deadline and 'yield' or 'case'
  end
  return run.reached
end

local function interrupt()
  local run = active
  if not run or running() == run.driver or not limitReached(run) then return end
  run.frames = run.frames or libtest.framesOf(run.thread, libtest.framesOf(running()))
  -- From now on every instruction raises, so a loop around `pcall` ends too.
  sethook(interrupt, '', 1)
  error(run.reached == 'yield' and 'Too long without yielding' or 'libtest timeout', 0)
end

-- When a coroutine with a hook makes another, CraftOS-PC's Lua may copy that hook from memory that it has just freed
-- (`lua_newthread` in craftos2-lua), and later crash in its collector. So one that never has a hook makes them all.
local makeUnhooked = wrap(function(make, body)
  while true do make, body = yield(pcall(make, body)) end
end)

local function createInterruptible(body)
  local ok, thread = makeUnhooked(create, body)
  if not ok then error(thread, 2) end
  sethook(thread, interrupt, '', INSTRUCTIONS_PER_CHECK)
  return thread
end

local function wrapInterruptible(body)
  local ok, wrapped = makeUnhooked(wrap, type(body) == 'function' and function(...)
    sethook(interrupt, '', INSTRUCTIONS_PER_CHECK)
    return body(...)
  end or body)
  if not ok then error(wrapped, 2) end
  return wrapped
end

-- While a case runs: the timers and the alarms that it has started, by the function that cancels them.
local started

local function noting(start, cancel)
  return function(...)
    local ok, id = pcall(start, ...)
    if not ok then error(id, 2) end
    if started then started[cancel][id] = true end
    return id
  end
end

-- Calls `body`, and returns its failure, if any. Coroutines inherit no hook, so those made meanwhile are given one.
function libtest.supervise(body, ...)
  local outermost = coroutine.create == create
  if outermost then
    coroutine.create, coroutine.wrap = createInterruptible, wrapInterruptible
    os.startTimer, os.setAlarm = noting(startTimer, cancelTimer), noting(setAlarm, cancelAlarm)
  end
  local ok, failure = xpcall(body, libtest.failureOf, ...)
  if outermost then
    coroutine.create, coroutine.wrap, os.startTimer, os.setAlarm = create, wrap, startTimer, setAlarm
  end
  if ok then return nil end
  -- The handler itself may fail, as when the stack is full.
  return type(failure) == 'table' and failure or { message = tostring(failure), frames = {} }
end

local function drainEvents()
  queueEvent('libtest_drained')
  repeat until yield() == 'libtest_drained'
end

local function resumeWith(run, event, yieldTimeout)
  -- A case runs within its file's run, which must not be blamed for the case's time.
  if active then active.yieldBy = NEVER end
  run.yieldBy = yieldTimeout > 0 and epoch('utc') + yieldTimeout * 1000 or NEVER
  active = run
  local ok, result = resume(run.thread, unpack(event, 1, event.n))
  active = nil
  limitReached(run)
  run.yieldBy = NEVER
  return ok, result
end

-- Runs `body` in a coroutine and passes it events, until it ends or meets a limit. Returns its failure, if any.
-- `limits` may hold a `deadline` in milliseconds since the epoch, a `yieldTimeout` in seconds, and a function `poll`,
-- which is called every `pollEvery` milliseconds and ends the run by returning a failure.
function libtest.drive(body, limits)
  local thread, poll = createInterruptible(body), limits.poll
  local run = { thread = thread, driver = running(), deadline = limits.deadline or NEVER }
  local event, timer, due, ok, result, failure = { n = 0 }, nil, nil, true, nil, nil
  repeat
    -- The code never sees this timer. An event that has its id but comes early was queued by a test.
    if timer and event[1] == 'timer' and event[2] == timer and epoch('utc') >= due - 5 then
      timer, failure = nil, poll and poll()
    elseif type(result) ~= 'string' or event[1] == result or event[1] == 'terminate' then
      ok, result = resumeWith(run, event, limits.yieldTimeout or 0)
    end
    if failure or run.reached or status(thread) == 'dead' then break end
    if not timer and (poll or limits.deadline) then
      due = epoch('utc') + (limits.pollEvery or POLL_MS)
      timer = startTimer((limits.pollEvery or POLL_MS) / 1000)
    end
    event = pack(yield())
  until limitReached(run)
  -- CraftOS-PC may take a timer that is cancelled as it fires for the next one, unless events are read in between.
  if timer and started then started[cancelTimer][timer] = true elseif timer then cancelTimer(timer) end
  if not run.reached then return failure or not ok and libtest.failureOf(result, thread) or nil end
  local message = run.reached == 'case' and 'libtest timeout: the case took more than ' .. limits.timeout .. ' s'
    or 'Too long without yielding: the code ran for ' .. limits.yieldTimeout .. ' s without a pause'
  return { message = message, timeout = run.reached, frames = run.frames or libtest.framesOf(thread) }
end

-- Running cases

-- What `skip` raises. While a case runs, `outcome` collects { failures, skipped }.
local SKIP, outcome = 'the case is skipped', nil

-- Runs `steps`, a list of functions, and returns whether all of them ran to their end.
local function runSteps(steps, limits, isHook)
  for index = 1, #steps do
    local failure = libtest.drive(steps[index], limits)
    if failure and not (outcome.skipped and not failure.timeout and find(failure.message, SKIP, 1, true)) then
      failure.isOutsideCase = isHook
      outcome.failures[#outcome.failures + 1] = failure
    end
    if failure or outcome.skipped then return false end
  end
  return true
end

local function limitsOf(options)
  local timeout = options.timeout or DEFAULT_TIMEOUT
  local deadline = timeout > 0 and epoch('utc') + timeout * 1000 or nil
  return { timeout = timeout, deadline = deadline, yieldTimeout = options.yieldTimeout, poll = options.poll }
end

-- Runs a file's `beforeAll` or `afterAll` hooks. Returns { failures, skipped }.
function libtest.runHooks(hooks, options)
  outcome = { failures = {} }
  runSteps(hooks, limitsOf(options), true)
  local result = outcome
  outcome = nil
  return result
end

-- Runs one case of a suite, with its hooks. Returns { failures, skipped }. `options` may hold a `timeout` and a
-- `yieldTimeout` in seconds (0 for none), a function `poll`, and the functions `prepare`, `settle` and `restore`.
-- They are called before the case, as its last step, and after it.
function libtest.runCase(suite, case, options)
  suite.setUp = suite.setUp or libtest.runHooks(suite.beforeAll, options)
  if suite.setUp.failures[1] or suite.setUp.skipped then return suite.setUp end
  drainEvents()
  if options.prepare then options.prepare() end
  local screen, limits, result = currentScreen(), limitsOf(options), { failures = {} }
  outcome, started = result, { [cancelTimer] = {}, [cancelAlarm] = {} }
  if runSteps(suite.beforeEach, limits, true) then runSteps({ case.body }, limits) end
  limits.deadline = limits.deadline and max(limits.deadline, epoch('utc') + CLEANUP_MS)
  for index = #suite.afterEach, 1, -1 do runSteps({ suite.afterEach[index] }, limits, true) end
  runSteps({ options.settle }, limits)
  if case.finish then case.finish() end
  if options.restore then options.restore() end
  for cancel, ids in next, started do
    for id in next, ids do cancel(id) end
  end
  outcome, started = nil, nil
  redirect(screen)
  -- A shutdown takes effect at the next yield, and must count against the case that asked for it.
  drainEvents()
  return result
end

local function say(options, colour, text)
  local old = options.pretty and term.isColour() and term.getTextColour()
  if old then term.setTextColour(colour) end
  print(text)
  if old then term.setTextColour(old) end
end

local function showFailures(name, failures, options)
  for _, failure in ipairs(failures) do
    say(options, colours.red, 'FAIL ' .. name .. ': ' .. failure.message)
    for _, frame in ipairs(options.verbose and failure.frames or {}) do
      say(options, colours.lightGrey, '  at ' .. frame.source:sub(2) .. ':' .. frame.line)
    end
  end
  return failures[1] ~= nil
end

-- Runs a suite and shows the results on the screen. Returns how many cases passed, and how many failed.
function libtest.runOnScreen(suite, options)
  local passed, failed = 0, 0
  for _, case in ipairs(suite.cases) do
    if options.verbose then say(options, colours.lightGrey, 'RUN  ' .. case.name) end
    local result = case.pending and { failures = {}, skipped = '' } or libtest.runCase(suite, case, options)
    if showFailures(case.name, result.failures, options) then
      failed = failed + 1
    elseif result.skipped then
      say(options, colours.yellow, 'SKIP ' .. case.name .. (result.skipped ~= '' and ': ' .. result.skipped or ''))
    else
      passed = passed + 1
      if options.pretty or options.verbose then say(options, colours.green, 'PASS ' .. case.name) end
    end
  end
  if showFailures('afterAll', libtest.runHooks(suite.afterAll, options).failures, options) then failed = failed + 1 end
  return passed, failed
end

-- What a test file calls

local function skipCase(reason)
  if not outcome then error('outside a case, skip takes a name and a function', 3) end
  outcome.skipped = tostring(reason or '')
  error(SKIP, 0)
end

-- The functions of `testlib` that need no suite. Under Vitest, the host replaces those that skip.
libtest.helpers = {
  equal = function(actual, wanted, context)
    if not covers(actual, wanted, true, {}) then libtest.failUnlike(actual, 'equal', wanted, context) end
  end,
  screen = function() skipCase('only Vitest can read the screen') end,
  attach = function() skipCase('only Vitest can attach a peripheral') end,
  startComputer = function() skipCase('only Vitest can start a computer') end,
}

-- The cases and hooks of one file. `serve(suite, options)` is called once, to run them.
function libtest.newSuite(serve)
  local suite, helpers = { cases = {}, started = false }, {}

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
    serve(suite, options)
  end

  for _, name in ipairs({ 'beforeAll', 'beforeEach', 'afterEach', 'afterAll' }) do
    suite[name] = {}
    helpers[name] = function(hook)
      if type(hook) ~= 'function' then error(name .. ' takes a function', 2) end
      if suite.started then error(name .. ' is called after the cases have started', 2) end
      suite[name][#suite[name] + 1] = hook
    end
  end

  function helpers.skip(text, body)
    if body == nil then skipCase(text) end
    if type(text) ~= 'string' or type(body) ~= 'function' then error('skip takes a name and a function', 2) end
    suite.add({ name = text, pending = true })
  end

  -- Gives `testlib` this suite's `test` and `run`, and the other functions unless it has its own of that name.
  function suite.adopt(testlib, args)
    for _, functions in ipairs({ helpers, libtest.helpers }) do
      for name, helper in pairs(functions) do testlib[name] = testlib[name] or helper end
    end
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
  -- A copy of this library would register hooks with a suite of its own, which never runs.
  if type(own) == 'table' and own.newSuite then own = nil end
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
    return libtest.newSuite(function(suite, options)
      local passed, failed
      local failure = libtest.supervise(function() passed, failed = libtest.runOnScreen(suite, options) end)
      if failure then error(failure.message, 0) end
      if failed > 0 then error(failed .. ' of ' .. #suite.cases .. ' failed', 0) end
      print(passed .. ' passed')
    end).adopt({}, args)
  end,
})
