-- The fake emulator's `require`: dots become slashes, and a relative template counts from the program's folder.
return {
  make = function(env, folder)
    local package = { loaded = {}, preload = {}, path = '?;?.lua;?/init.lua' }
    local function fromPreload(name) return package.preload[name], 'no field package.preload' end
    local function fromFile(name)
      local tried = {}
      for template in package.path:gmatch('[^;]+') do
        local path = template:gsub('%?', (name:gsub('%.', '/')))
        path = fs.combine(path:find('^/') and '' or folder, path)
        if fs.exists(path) and not fs.isDir(path) then return loadfile(path, nil, env) end
        tried[#tried + 1] = "no file '" .. path .. "'"
      end
      return nil, table.concat(tried, '\n  ')
    end
    package.loaders = { fromPreload, fromFile }
    return function(name)
      local message = "module '" .. name .. "' not found:"
      for _, search in ipairs(package.loaders) do
        if package.loaded[name] then break end
        local loader, problem = search(name)
        if loader then package.loaded[name] = loader(name) or true else message = message .. '\n  ' .. problem end
      end
      return package.loaded[name] or error(message, 2)
    end, package
  end,
}
