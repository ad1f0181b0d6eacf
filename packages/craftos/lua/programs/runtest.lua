-- Runs tests/*.lua, or the files named, on this computer. It needs libtest.lua and nothing else.

local USAGE = 'usage: runtest [--pretty] [--verbose] [--timeout <seconds> | --no-timeout] [files...]'
local MARKER = '__TRAPOS_TEST_OK__'

local function loadLibrary()
  -- A project's own /apis/libtest.lua hides ours, which `vitest-testscript craftos` also mounts out of the way.
  for _, path in ipairs({ '/.testscript/lua/apis/libtest.lua', '/apis/libtest.lua' }) do
    local library = fs.exists(path) and assert(loadfile(path, nil, _ENV))()
    if type(library) == 'table' and library.newSuite then return library end
  end
  error('runtest needs the libtest.lua that came with it, at /apis/libtest.lua', 0)
end

local function findTests()
  local files = {}
  for _, name in ipairs(fs.isDir('/tests') and fs.list('/tests') or {}) do
    local path = '/tests/' .. name
    if name:find('^[^.].*%.lua$') and not fs.isDir(path) then files[#files + 1] = path end
  end
  table.sort(files)
  return files
end

-- A view of `screen` on which a test cannot print the marker.
local function withoutMarker(screen)
  local view = {}
  for name, method in pairs(screen) do view[name] = method end
  for _, name in ipairs({ 'write', 'blit' }) do
    view[name] = function(text, ...)
      if type(text) == 'string' then text = text:gsub(MARKER, '__TRAPOS_TEST_??__') end
      return screen[name](text, ...)
    end
  end
  return view
end

local libtest = loadLibrary()
local args = { ... }
local options = libtest.parseArguments(args)
if options.unknown then error('unknown flag ' .. options.unknown .. '\n' .. USAGE, 0) end

local files = {}
for index, name in ipairs(options.files) do files[index] = '/' .. shell.resolve(name) end
if #files == 0 then files = findTests() end
if #files == 0 then error('there is no tests/*.lua to run', 0) end

local passed, failed = 0, 0

local function runFile(path)
  local suite = libtest.newSuite(function(loaded, own)
    if options.timeout then own.timeout = options.timeout end
    local passes, failures = libtest.runOnScreen(loaded, own)
    passed, failed = passed + passes, failed + failures
  end)
  local program, problem = loadfile(path, nil, libtest.environmentFor(suite, path))
  if not program then error(problem, 0) end
  program(table.unpack(args))
  if not suite.started then error('the file never called run()', 0) end
end

local screen = term.current()
for _, path in ipairs(files) do
  term.redirect(withoutMarker(screen))
  print(path)
  local failure = libtest.supervise(runFile, path)
  if failure then
    failed = failed + 1
    printError('FAIL ' .. path .. ': ' .. failure.message)
  end
end
term.redirect(screen)

local summary = passed .. ' passed, ' .. failed .. ' failed'
if failed > 0 then error(summary, 0) end
print(summary)
print(MARKER)
