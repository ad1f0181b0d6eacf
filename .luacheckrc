std = 'max'
read_globals = { 'colours', 'multishell', 'printError', 'term', 'textutils', 'write' }
-- Our Lua replaces some of their fields.
globals = { 'coroutine', 'fs', 'os', 'shell' }
