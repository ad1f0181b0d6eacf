-- McFly's `expect` and `fail`. Specs stub the standard library, so what a passing check needs is taken now.

local error, getmetatable, next, pcall, setmetatable, type = error, getmetatable, next, pcall, setmetatable, type
local find, sub, pack, getinfo = string.find, string.sub, table.pack, debug.getinfo

local Failure = { __tostring = function(failure) return failure.message end }

local function raise(message, expected, actual)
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

local Expectation = {}
Expectation.__index = Expectation

local function refuse(self, message, expected, actual)
  raise(self.context and self.context .. '\n' .. message or message, expected, actual)
end

local function refuseUnlike(self, relation, wanted)
  local message = 'expected ' .. brief(self.value) .. ' to ' .. relation .. ' ' .. brief(wanted)
  local kind = type(wanted) == type(self.value) and type(wanted)
  if kind == 'string' and find(wanted .. self.value, '\n') then refuse(self, message, wanted, self.value) end
  if kind ~= 'table' then refuse(self, message) end
  local expected, actual = show(wanted), show(self.value)
  if expected ~= actual then refuse(self, message, expected, actual) end
  refuse(self, message .. ' (they look alike, but are different tables)')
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
