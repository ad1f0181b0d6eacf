-- McFly's globals, with the cases going to a suite of libtest's.

local libtest, matchers = ...
local rawget, rawset, pack = rawget, rawset, table.pack

local function check(value, kind, usage)
  if type(value) ~= kind then error(usage, 3) end
end

local function appended(list, item)
  local copy = { table.unpack(list) }
  copy[#copy + 1] = item
  return copy
end

local Stub = { isStub = true }
Stub.__index = Stub

function Stub:revert()
  if self.reverted then return end
  self.reverted = true
  rawset(self.target, self.key, self.original)
end

-- Those made since the running case began.
local stubs = {}

local function stub(target, key, ...)
  check(target, 'table', 'stub takes a table and a key')
  if key == nil then error('stub takes a table and a key', 2) end
  local made = setmetatable({ target = target, key = key, original = rawget(target, key) }, Stub)
  local value = ...
  if select('#', ...) == 0 then value = function() end end
  if type(value) == 'function' then
    local calls, body = {}, value
    made.arguments = calls
    value = function(...)
      calls[#calls + 1] = pack(...)
      return body(...)
    end
  end
  stubs[#stubs + 1] = made
  rawset(target, key, value)
  return made
end

-- Returns a function that undoes what a case may do to the computer from now on.
local function checkpoint()
  local input, output, directory, path, aliases = io.input(), io.output(), shell.dir(), shell.path(), shell.aliases()
  stubs = {}
  return function()
    for index = #stubs, 1, -1 do stubs[index]:revert() end
    -- The case may have closed the one, or deleted the other.
    pcall(io.input, input)
    pcall(io.output, output)
    pcall(shell.setDir, directory)
    shell.setPath(path)
    for name in pairs(shell.aliases()) do shell.clearAlias(name) end
    for name, program in pairs(aliases) do shell.setAlias(name, program) end
  end
end

return function(env, suite)
  local groups, hooks = {}, {}

  function env.describe(name, body)
    check(name, 'string', 'describe takes a name and a function')
    check(body, 'function', 'describe takes a name and a function')
    if suite.started then error('describe cannot be called from a case', 2) end
    local outerGroups, outerHooks = groups, hooks
    groups, hooks = appended(groups, name), appended(hooks)
    local failure = libtest.supervise(body)
    groups, hooks = outerGroups, outerHooks
    if failure then suite.add({ name = name, suite = groups, failure = failure }) end
  end

  function env.it(name, body)
    check(name, 'string', 'it takes a name and a function')
    check(body, 'function', 'it takes a name and a function')
    local before, restore = hooks, nil
    suite.add({
      name = name,
      suite = groups,
      body = function()
        restore = checkpoint()
        for index = 1, #before do before[index]() end
        body()
      end,
      finish = function()
        if restore then restore() end
      end,
    })
  end

  function env.pending(name)
    check(name, 'string', 'pending takes a name')
    suite.add({ name = name, suite = groups, pending = true })
  end

  function env.before_each(body)
    check(body, 'function', 'before_each takes a function')
    if suite.started then error('before_each cannot be called from a case', 2) end
    hooks[#hooks + 1] = body
  end

  env.expect, env.fail, env.stub = matchers.expect, matchers.fail, stub
end
