-- The fake emulator's shell. Returns a function that makes the environment of a program in a folder.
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

function shell.resolveProgram(name)
  for _, path in ipairs({ shell.resolve(name), shell.resolve(name .. '.lua') }) do
    if fs.exists(path) and not fs.isDir(path) then return path end
  end
  return nil
end

-- As in the ROM, a program has a coroutine of its own, and its error is only printed.
function shell.execute(name, ...)
  local path = shell.resolveProgram(name)
  local program, problem = loadfile(path or name, nil, environmentIn(fs.getDir(path or name)))
  local thread = coroutine.create(program or function() error(problem, 0) end)
  local ok, result = coroutine.resume(thread, ...)
  while coroutine.status(thread) ~= 'dead' do ok, result = coroutine.resume(thread, coroutine.yield(result)) end
  if not ok and result then printError(result) end
  return ok
end
shell.run = shell.execute

return environmentIn
