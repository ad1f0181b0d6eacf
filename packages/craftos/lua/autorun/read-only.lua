-- Runs on every computer before anything of the project does: from boot.lua, or else as a file of /rom/autorun.
-- CraftOS-PC lets the mode "r+" write through a read-only mount to the host's file.

local open, isReadOnly, combine = fs.open, fs.isReadOnly, fs.combine
local error, find, pcall, type = error, string.find, pcall, type

function fs.open(path, mode)
  if type(mode) == 'string' and find(mode, '^r%+') then
    local known, readOnly = pcall(isReadOnly, path)
    if known and readOnly then return nil, '/' .. combine(path, '') .. ': Access denied' end
  end
  -- An error is raised anew, so that it names the caller's line and not this one.
  local ok, handle, problem = pcall(open, path, mode)
  if not ok then error(handle, 2) end
  if handle then return handle end
  return nil, problem
end
