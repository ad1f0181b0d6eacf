-- The emulator's --script, which every computer runs. It never returns, or the ROM would go on to /startup.

local LUA, LINK = '/.testscript/lua/', '/.testscript/link/'

local function include(name, ...)
  return assert(loadfile(LUA .. name .. '.lua', nil, _ENV))(...)
end

include('autorun/read-only')
local libtest, settings = include('apis/libtest'), dofile(LINK .. 'settings.lua')

include(os.getComputerID() == 0 and 'host/run-tests' or 'host/run-program', {
  include = include,
  folder = LINK,
  libtest = libtest,
  yieldTimeout = settings.yieldTimeout,
  openLink = include('host/link'),
  peripherals = include('host/peripherals'),
  takeCrash = include('host/crashes', libtest),
  takeHits = settings.coverage and include('host/coverage')(settings.coverage) or function() return {} end,
})
