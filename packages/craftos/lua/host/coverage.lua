-- Swaps each of the project's files, as it is compiled, for a copy in which the host has put a counter before every
-- statement. A line hook would slow code down some fifty times, and make the time limits meaningless.

local nativeLoad, error, next, pcall, select, type = load, error, next, pcall, select, type
local gsub = string.gsub

-- `files` maps a text without its line ends, which the shell alters, to a list of { id, chunk, counted }.
-- Returns a function that gives the { id, counter, count } of each counter that has moved since it was last called.
return function(files)
  local counters = {}

  local function find(text, chunk)
    local candidates = type(text) == 'string' and files[gsub(text, '[\r\n]', '')] or {}
    for _, file in next, candidates do
      if file.chunk == chunk then return file end
    end
    return candidates[1]
  end

  local zero = { __index = function() return 0 end }

  function _G.load(...)
    local ok, program, problem = pcall(nativeLoad, ...)
    if not ok then error(program, 2) end
    if not program then return nil, problem end
    local file = find(...)
    local wrapper = file and nativeLoad(file.counted, select(2, ...))
    if not wrapper then return program end
    counters[file.id] = counters[file.id] or setmetatable({}, zero)
    return wrapper(counters[file.id])
  end

  return function()
    local hits = {}
    for id, counts in next, counters do
      for counter, count in next, counts do
        hits[#hits + 1] = { id, counter, count }
        counts[counter] = nil
      end
    end
    return hits
  end
end
