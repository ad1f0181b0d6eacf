-- The fake emulator's `fs`, `loadfile` and `dofile`.
local host = _G.host
local gsub, char, byte, format = string.gsub, string.char, string.byte, string.format
local fs = {}
_G.fs = fs

local toHex, fromHex = {}, {}
for code = 0, 255 do
  toHex[char(code)], fromHex[format('%02x', code)] = format('%02x', code), char(code)
end

function fs.combine(first, second)
  local parts = {}
  for part in (first .. '/' .. (second or '')):gmatch('[^/]+') do
    if part == '..' then
      parts[#parts] = nil
    elseif part ~= '.' then
      parts[#parts + 1] = part
    end
  end
  return table.concat(parts, '/')
end

function fs.getDir(path) return fs.combine(path, '..') end

for _, name in ipairs({ 'exists', 'isDir', 'isReadOnly', 'makeDir' }) do
  fs[name] = function(path) return host[name](fs.combine(path)) end
end

function fs.list(path)
  local names = {}
  for name in host.list(fs.combine(path)):gmatch('[^/]+') do names[#names + 1] = name end
  return names
end

function fs.delete(path)
  if fs.isReadOnly(path) then error('/' .. fs.combine(path) .. ': Access denied', 2) end
  host.remove(fs.combine(path))
end

-- As in the emulator, "r+" writes through a read-only mount.
function fs.open(path, mode)
  local reads = byte(mode) == byte('r')
  if reads and not fs.exists(path) then return nil, '/' .. fs.combine(path) .. ': No such file' end
  if not reads and fs.isReadOnly(path) then return nil, '/' .. fs.combine(path) .. ': Access denied' end
  local fd, buffer, handle = host.open(fs.combine(path), (gsub(mode, 'b', ''))), '', {}
  local function fill()
    local more = gsub(host.read(fd), '..', fromHex)
    buffer = buffer .. more
    return more ~= ''
  end
  function handle.readAll()
    repeat until not fill()
    return buffer
  end
  function handle.readLine(withEnd)
    while not buffer:find('\n') do
      if not fill() then return nil end
    end
    local line
    line, buffer = buffer:match('^(.-)\n(.*)$')
    return withEnd and line .. '\n' or line
  end
  function handle.seek() end
  function handle.write(text) host.write(fd, (gsub(text, '.', toHex))) end
  function handle.flush() end
  function handle.close() host.close(fd) end
  return handle
end

function _G.loadfile(path, mode, env)
  local file = fs.open(path, 'r')
  if not file then return nil, 'File not found' end
  local text = file.readAll()
  file.close()
  return load(text, '@/' .. fs.combine(path), mode, env or _G)
end

function _G.dofile(path) return assert(loadfile(path))() end
