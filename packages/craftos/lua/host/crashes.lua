-- `shell.run` and `os.run` catch a program's error, print it and return false. This notes the error on its way.
-- Returns a function that gives the latest one since it was last called, as { message, frames }.

local libtest = ...
local nativePrintError, getinfo, running, find = printError, debug.getinfo, coroutine.running, string.find
local latest

function _G.printError(...)
  local caller = getinfo(2, 'S')
  local source = caller and caller.source or ''
  if find(source, '^@/?rom/programs/shell%.lua$') or find(source, '^@/?bios%.lua$') then
    latest = libtest.failureOf((...), running())
  end
  return nativePrintError(...)
end

return function()
  local crash = latest
  latest = nil
  return crash
end
