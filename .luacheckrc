std = 'max'
read_globals = { 'colours', 'multishell', 'printError', 'term', 'textutils', 'window', 'write' }
-- Our Lua replaces some of their fields.
globals = { 'coroutine', 'fs', 'os', 'periphemu', 'peripheral', 'shell' }
