-- The fake emulator's `parallel`.
local function run(bodies, isDone)
  local threads, filters, event = {}, {}, { n = 0 }
  for index, body in ipairs(bodies) do threads[index] = coroutine.create(body) end
  while true do
    for index, thread in pairs(threads) do
      if not filters[index] or filters[index] == event[1] then
        local ok, result = coroutine.resume(thread, table.unpack(event, 1, event.n))
        if not ok then error(result, 0) end
        filters[index] = result
        if coroutine.status(thread) == 'dead' then
          threads[index] = nil
          if isDone(threads) then return end
        end
      end
    end
    event = table.pack(coroutine.yield())
  end
end

_G.parallel = {
  waitForAll = function(...) run({ ... }, function(left) return not next(left) end) end,
  waitForAny = function(...) run({ ... }, function() return true end) end,
}
