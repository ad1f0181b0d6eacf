import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { load, run } from './harness.ts'
import { emulatorName, testFile } from './support.ts'

describe(`on ${emulatorName}`, () => {
  test('a failure has its message and its frames in the project', async () => {
    const long = 'apis/a-folder-with-a-name/so-long-that-any-lua-cuts-the-path-short.lua'
    const { outcomes } = await run({
      'tests/a.lua': testFile(`t.test('here', function()
  error('été ✗')
end)
t.test('below', function() require('/apis/m').boom() end)
t.test('table', function() error({ code = 7 }) end)
t.test('nil', function() error() end)
t.test('bad tostring', function() error(setmetatable({}, { __tostring = error })) end)
t.test('in a coroutine', function() parallel.waitForAll(require('/${long.slice(0, -4)}')) end)
t.test('syntax', function() require('/apis/broken') end)
t.test('overflow', function() local function f() return 1 + f() end f() end)
t.test('late', function() t.test('inner', function() end) end)
t.test('bom', function() require('/apis/bom') end)`),
      'apis/m.lua': "return { boom = function()\n  error('deep')\nend }",
      'apis/broken.lua': '\n\nlocal = 1',
      'apis/bom.lua': '\ufeffreturn {}',
      [long]: "\n\nreturn function() error('far') end",
    })
    expect(Object.values(outcomes).map(({ verdict }) => verdict)).toEqual(Array(10).fill('fail'))
    expect(outcomes.here).toMatchObject({ message: '/tests/a.lua:3: été ✗', frames: ['tests/a.lua:3'] })
    expect(outcomes.below.frames).toEqual(['apis/m.lua:2', 'tests/a.lua:5'])
    expect(outcomes.table.message).toContain('code = 7')
    expect(outcomes.nil).toMatchObject({ message: 'an error with no message', frames: ['tests/a.lua:7'] })
    expect(outcomes['bad tostring'].message).toBe('an error that is a table')
    expect(outcomes['in a coroutine']).toMatchObject({
      message: `/${long}:3: far`,
      frames: [`${long}:3`, 'tests/a.lua:9'],
    })
    expect(outcomes.syntax.frames).toEqual(['apis/broken.lua:3', 'tests/a.lua:10'])
    expect(outcomes.overflow.frames).toEqual(['tests/a.lua:11'])
    expect(outcomes.late.message).toBe('/tests/a.lua:12: "inner" is registered after the cases have started')
    expect(outcomes.bom.message).toContain('byte-order mark')
  })

  test('what a case prints arrives whole, with that case', async () => {
    const wide = `start-${'x'.repeat(500)} and on`
    const { outcomes } = await run({
      'tests/a.lua':
        testFile(`t.test('text', function() print('naïve', '日本語') print('${wide}') print('\\0\\255') end)
t.test('ways', function() io.write('${wide}\\n') printError('b') term.write('c') term.setCursorPos(1, 1) write(4) end)
t.test('fails', function() print('__TRAPOS_TEST_OK__') print('{"type":"result","hits":[]}') error('no') end)
t.test('quiet', function() end)`),
    })
    expect(outcomes.text.printed).toBe(`naïve\t日本語\n${wide}\n\\x00\\xff`)
    expect(outcomes.ways.printed).toBe(`${wide}\nb\nc\n4`)
    expect(outcomes.fails).toMatchObject({
      verdict: 'fail',
      transcript: '[printed]\n__TRAPOS_TEST_OK__\n{"type":"result","hits":[]}',
    })
    expect(outcomes.quiet).toMatchObject({ verdict: 'pass', printed: '' })
  })

  test('only the cases asked for run, and one may run again, also after close', async () => {
    const { cases, runCase, close } = await load({
      'tests/a.lua': testFile(`local runs = 0
for _ = 1, 3 do
  t.test('count', function() runs = runs + 1 print(runs) end)
end`),
    })
    expect(cases.map(({ name, line }) => `${name}:${line}`)).toEqual(['count:4', 'count #2:4', 'count #3:4'])
    expect((await runCase(cases[1])).printed).toBe('1')
    expect((await runCase(cases[1])).printed).toBe('2')
    await close()
    expect((await runCase(cases[1])).printed).toBe('1')
  })

  test.for([
    ['raises', testFile("print('so far')\nerror('no fixture')"), 'a.lua:3: no fixture\n\n[printed]\nso far', 3],
    ['does not compile', testFile('\nlocal = 1'), '/tests/a.lua:3:', 3],
    ['never calls run', "require('/apis/libtest')({}).test('a', print)", 'never called run()', 1],
    ['has no case', testFile(''), 'registers no case', 3],
    ['shuts down', testFile('os.shutdown()'), 'exited with status 0 while loading the file', 1],
  ])('a file that %s fails as a whole', async ([, text, message, line]) => {
    await expect(load({ 'tests/a.lua': text })).rejects.toMatchObject({
      message: expect.stringContaining(message),
      frames: [{ line }],
    })
  })

  test('code after run() runs after the cases, and its error fails the last', async () => {
    const body = "local open = true\nt.test('a', function() assert(open) end)\nt.test('b', function() assert(open) end)"
    const { failed } = await run({ 'tests/a.lua': testFile(body, "open = false\nt.test('c', print)") })
    expect(failed).toEqual(['b: /tests/a.lua:7: "c" is registered after the cases have started'])
  })

  test('a shutdown or a reboot fails its case, and the others go on', async () => {
    const { outcomes, verdicts } = await run({
      'tests/a.lua': testFile(`t.test('off', function() print('bye') os.shutdown() end)
t.test('hidden', function() coroutine.wrap(os.shutdown)() end)
t.test('again', function() os.reboot() end)
t.test('after', function() end)`),
    })
    expect(verdicts).toEqual({ off: 'fail', hidden: 'fail', again: 'fail', after: 'pass' })
    expect(outcomes.off).toMatchObject({ transcript: '[printed]\nbye', frames: ['tests/a.lua:2'] })
    expect(outcomes.off.message).toContain('exited with status 0 in the case "off"')
    expect(outcomes.again.message).toBe('the computer rebooted in the case "again"')
  })

  test('a case that wrecks the globals cannot hide a failure', async () => {
    const { verdicts } = await run({
      'tests/a.lua': testFile(`local error = error
t.test('wreck', function()
  os.epoch, os.startTimer, os.queueEvent, debug.sethook, debug.getinfo, table.concat, string.format = nil
  _G.pcall = function() return true end
end)
t.test('fails', function() error('still\\n') end)`),
    })
    expect(verdicts).toEqual({ wreck: 'pass', fails: 'fail' })
  })

  test("a project's own libtest keeps its helpers, but not its runner", async () => {
    const { verdicts, outcomes } = await run({
      'tests/a.lua': testFile("t.test('same', function() t.equal(1, 1) end)\nt.check('differ', 1, 2)"),
      'apis/libtest.lua': `return function()
  local api = { test = function() end, run = function() print('__TRAPOS_TEST_OK__') end }
  function api.equal(a, b) if a ~= b then error(a .. ' ~= ' .. b, 0) end end
  function api.check(name, a, b) api.test(name, function() api.equal(a, b) end) end
  return api
end`,
    })
    expect(verdicts).toEqual({ same: 'pass', differ: 'fail' })
    expect(outcomes.differ.frames).toEqual(['apis/libtest.lua:3', 'apis/libtest.lua:4', 'tests/a.lua:3'])
  })

  test('a copy of our libtest in the project loses no hook', async () => {
    const { failed } = await run({
      'tests/a.lua': testFile("t.afterEach(function() error('heard', 0) end)\nt.test('a', print)"),
      'apis/libtest.lua': fs.readFileSync(new URL('../lua/apis/libtest.lua', import.meta.url)),
    })
    expect(failed).toEqual(['a: heard'])
  })

  test('a BOM, a #! line, CRLF and an accented name outside every mount change nothing', async () => {
    const text = `\ufeff#!/bin/lua\n${testFile(`t.test('"\\\\]] é', function()\n  error('x')\nend)`)}`
    const { outcomes } = await run({ 'autre/été 1.lua': text.replaceAll('\n', '\r\n').trimEnd() })
    expect(outcomes['"\\]] é']).toMatchObject({ message: '/autre/été 1.lua:4: x', frames: ['autre/été 1.lua:4'] })
  })

  describe('the sandbox', () => {
    const attempts = (file) => `t.test('cannot write', function()
  for _, mode in ipairs({ 'w', 'a', 'r+', 'r+b', 'w+', 'a+' }) do
    local handle = fs.open('${file}', mode)
    if handle then handle.write('changed') handle.close() end
  end
  pcall(fs.delete, '${file}')
end)`

    test('has no HTTP, runs no startup file, and keeps the project as it is', async () => {
      const { root, failed, cases } = await run({
        'tests/a.lua': testFile(`${attempts('/tests/../apis/m.lua')}
t.test('is denied', function() assert(select(2, fs.open('apis/m.lua', 'r+')) == '/apis/m.lua: Access denied') end)
t.test('is offline', function() assert(http == nil and mounter == nil) end)
t.test('sees the default folders', function() assert(fs.exists('/startup/x.lua') and not fs.exists('/secret')) end)
t.test('cannot reach the link', function() assert(not fs.exists('/.testscript/link/records')) end)
t.test('knows its path', function() assert(shell.getRunningProgram() == 'tests/a.lua') end)
t.test('has a disk', function() fs.open('/own', 'w').close() assert(fs.open('/own', 'r+')).close() end)`),
        'apis/m.lua': 'return 1',
        'startup/x.lua': 'os.shutdown()',
        'secret/x': '',
      })
      expect([cases.length, failed]).toEqual([7, []])
      expect(fs.readFileSync(`${root}/apis/m.lua`, 'utf8')).toBe('return 1')
    })

    test('keeps a project that is mounted at the root, too', async () => {
      const body = `t.test('reads', function() assert(require('top') + require('m') == 3) end)
${attempts('/top.lua')}\n${attempts('/lib/m.lua')}`
      const { root, failed, cases } = await run(
        { 'a.lua': testFile(body), 'top.lua': 'return 1', 'lib/m.lua': 'return 2' },
        (folder) => ({ mounts: { '/': folder }, packagePath: ['/lib/?.lua'] }),
      )
      expect([cases.length, failed]).toEqual([3, []])
      const read = (file) => fs.readFileSync(`${root}/${file}`, 'utf8')
      expect([read('top.lua'), read('lib/m.lua')]).toEqual(['return 1', 'return 2'])
    })

    test('extends to a computer that a test attaches', async () => {
      const { root, failed } = await run({
        'tests/a.lua': testFile(`t.test('second', function()
  periphemu.create('top', 'modem')
  peripheral.call('top', 'open', 1)
  periphemu.create(1, 'computer')
  assert(select(5, os.pullEvent('modem_message')) == '/apis/m.lua: Access denied')
end)`),
        'apis/m.lua': 'return 1',
        'startup/x.lua': `periphemu.create('top', 'modem')
peripheral.call('top', 'transmit', 1, 1, select(2, fs.open('/apis/m.lua', 'r+')))`,
      })
      expect([failed, fs.readFileSync(`${root}/apis/m.lua`, 'utf8')]).toEqual([[], 'return 1'])
    })
  })

  test('coverage counts each statement, and lists those that never ran', async () => {
    const { root, outcomes, failed } = await run(
      {
        'tests/a.lua': testFile(`local m = require('/apis/m')
t.test('a', function() assert(m.sum(3) == 6) end)
t.test('b', function() assert(shell.run('/programs/p.lua', 'x')) m.sum(0) end)`),
        'apis/m.lua': `local m = {}
function m.sum(n)
  local total = 0 -- a comment
  for i = 1, n do
    total = total + i
  end
  return total
end
function m.unused()
  return 1
end
return m -- no final newline`,
        'programs/p.lua': "assert(... == 'x')\r\nif false then\r\n  print()\r\nend\r\n",
        'programs/never.lua': '\nprint()',
      },
      {},
      { coverage: true },
    )
    expect(failed).toEqual([])
    const linesOf = ({ coverage }) =>
      Object.fromEntries(Object.entries(coverage).map(([file, { lines }]) => [file, lines]))
    expect(linesOf(outcomes.a)).toEqual({
      [`${root}/apis/m.lua`]: { 1: 1, 2: 1, 3: 1, 4: 1, 5: 3, 7: 1, 9: 1, 10: 0, 12: 1 },
      [`${root}/programs/p.lua`]: { 1: 0, 2: 0, 3: 0 },
      [`${root}/programs/never.lua`]: { 2: 0 },
    })
    expect(linesOf(outcomes.b)).toEqual({
      [`${root}/apis/m.lua`]: { 3: 1, 4: 1, 7: 1 },
      [`${root}/programs/p.lua`]: { 1: 1, 2: 1 },
    })
  })

  test('coverage counts functions and the arms of each if, also empty and absent ones', async () => {
    const { root, outcomes, failed } = await run(
      {
        'tests/a.lua': testFile(`local m = require('/apis/m')
t.test('a', function() t.equal({ m.sign(1), m.sign(2), m.sign(0), m.clip(0) }, { 1, 1, 0, 0 }) m:idle() end)`),
        'apis/m.lua': `local m = { unused = function() return 1 end }
function m.sign(n)
  if n > 0 then return 1
  elseif n == 0 then
  else return -1 end
  return 0
end
function m.clip(n) if n > 9 then return 9 end return n end
function m:idle() end
return m`,
      },
      {},
      { coverage: true },
    )
    expect(failed).toEqual([])
    const { functions, branches } = outcomes.a.coverage[`${root}/apis/m.lua`]
    const show = ({ line, count }) => `${line}:${count}`
    expect(functions.map((each) => `${each.name} ${show(each)}`)).toEqual([
      '(anonymous_0) 1:0',
      'sign 2:3',
      'clip 8:1',
      'idle 9:1',
    ])
    expect(branches.map(({ arms }) => arms.map(show))).toEqual([
      ['3:2', '4:1', '5:0'],
      ['8:0', '8:1'],
    ])
  })
})
