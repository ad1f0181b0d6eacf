-- McFly's `expect` and `fail`. Specs stub the standard library, so what a passing check needs is taken now.

local libtest = ...
local brief, covers, raise = libtest.brief, libtest.covers, libtest.fail
local getmetatable, next, pcall, setmetatable, type = getmetatable, next, pcall, setmetatable, type
local find, sub, pack, getinfo = string.find, string.sub, table.pack, debug.getinfo

local Expectation = {}
Expectation.__index = Expectation

local function refuse(self, message)
  raise(self.context and self.context .. '\n' .. message or message)
end

local function refuseUnlike(self, relation, wanted)
  libtest.failUnlike(self.value, relation, wanted, self.context)
end

function Expectation:describe(text)
  self.context = tostring(text)
  return self
end

function Expectation:equals(wanted)
  if self.value ~= wanted then refuseUnlike(self, 'equal', wanted) end
  return self
end

function Expectation:not_equals(unwanted)
  if self.value == unwanted then refuse(self, 'expected anything but ' .. brief(unwanted)) end
  return self
end

Expectation.equal, Expectation.eq = Expectation.equals, Expectation.equals
Expectation.not_equal, Expectation.ne = Expectation.not_equals, Expectation.not_equals

function Expectation:type(name)
  if type(self.value) ~= name then
    refuse(self, 'expected ' .. brief(self.value) .. ' to be of type ' .. tostring(name))
  end
  return self
end

function Expectation:str_match(pattern)
  if not find(self:type('string').value, pattern) then
    refuse(self, 'expected ' .. brief(self.value) .. ' to match the pattern ' .. brief(pattern))
  end
  return self
end

function Expectation:same(wanted)
  if not covers(self.value, wanted, true, {}) then refuseUnlike(self, 'be the same as', wanted) end
  return self
end

function Expectation:matches(wanted)
  if not covers(self.value, wanted, false, {}) then refuseUnlike(self, 'match', wanted) end
  return self
end

local function callsOf(self)
  local kind = getmetatable(self.value)
  local calls = type(kind) == 'table' and kind.isStub and self.value.arguments
  return calls or refuse(self, 'expected ' .. brief(self.value) .. ' to be the stub of a function')
end

function Expectation:called(times)
  local count = #callsOf(self)
  if times == nil and count == 0 then refuse(self, 'expected the stub to be called, but it never was') end
  if times ~= nil and count ~= times then
    refuse(self, 'expected the stub to be called ' .. tostring(times) .. ' times, but it was ' .. count)
  end
  return self
end

local function showCall(arguments)
  local shown = {}
  for index = 1, arguments.n do shown[index] = brief(arguments[index]) end
  return '(' .. table.concat(shown, ', ') .. ')'
end

local function calledWith(self, wanted, agree)
  local calls, shown = callsOf(self), {}
  for _, call in next, calls do
    local agrees = call.n == wanted.n
    for index = 1, wanted.n do agrees = agrees and agree(call[index], wanted[index]) end
    if agrees then return self end
  end
  for index, call in ipairs(calls) do shown[index] = '\n  ' .. showCall(call) end
  local history = #calls == 0 and 'it never was called' or 'its calls were:' .. table.concat(shown)
  refuse(self, 'expected the stub to be called with ' .. showCall(wanted) .. ', but ' .. history)
end

function Expectation:called_with(...)
  return calledWith(self, pack(...), function(actual, wanted) return actual == wanted end)
end

function Expectation:called_with_matching(...)
  return calledWith(self, pack(...), function(actual, wanted) return covers(actual, wanted, false, {}) end)
end

local expect = setmetatable({}, {
  __call = function(_, value) return setmetatable({ value = value }, Expectation) end,
})

function expect.error(body, ...)
  local here, ok, raised = getinfo(1, 'Sl'), pcall(body, ...)
  if ok then raise('expected the function to raise an error') end
  -- An error that blames its caller names the line above, which means nothing to the spec.
  for _, prefix in next, { here.short_src .. ':' .. here.currentline .. ': ', 'pcall: ' } do
    if type(raised) == 'string' and sub(raised, 1, #prefix) == prefix then return expect(sub(raised, #prefix + 1)) end
  end
  return expect(raised)
end

return {
  expect = expect,
  fail = function(message) raise(tostring(message)) end,
}
