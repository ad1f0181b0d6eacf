import { readSource } from '@testscript/runtime/format'
import { describe, expect, test } from 'vitest'
import { Headers } from '../src/headers.ts'
import { load, makeProject, run } from './harness.ts'
import { emulator, emulatorName, isReal, testFile } from './support.ts'

describe.concurrent(`on ${emulatorName}`, () => {
  test('a case leaves no timer and no peripheral, and those of the file stay', async () => {
    const { failed, cases } = await run({
      'tests/a.lua': testFile(`t.attach('left', 'chest')
t.test('leaves things', function()
  os.startTimer(0.05)
  t.attach('top', 'modem').open(7)
  periphemu.create('right', 'monitor')
  periphemu.create('back', 'chest')
end)
t.test('finds none', function()
  local id = os.startTimer(0.3)
  t.equal({ os.pullEvent() }, { 'timer', id })
  t.equal(peripheral.getNames(), { 'left' })
  t.equal(peripheral.wrap('top'), nil)
end)
t.test('may queue timer events of its own', function()
  for id = 1, 200 do
    os.queueEvent('timer', id)
    t.equal({ os.pullEvent() }, { 'timer', id })
  end
end)
for index = 1, 60 do
  t.test('modem ' .. index, function()
    local modem = t.attach('top', 'modem')
    assert(not modem.isOpen(7))
    modem.open(7)
  end)
end`),
    })
    expect([cases.length, failed]).toEqual([63, []])
  })

  test('equal compares deeply, and gives a diff', async () => {
    const { outcomes, verdicts } = await run({
      'tests/a.lua': testFile(`local loop, other = {}, {}
loop.self, other.self = loop, other
t.test('same', function() t.equal({ 1, { a = loop } }, { 1, { a = other } }) end)
t.test('more', function() t.equal({ a = 1, b = 2 }, { a = 1 }, 'the slots') end)
t.test('less', function() t.equal({}, { 1 }) end)
t.test('type', function() t.equal(1, '1') end)`),
    })
    expect(verdicts).toEqual({ same: 'pass', more: 'fail', less: 'fail', type: 'fail' })
    expect(outcomes.more).toMatchObject({
      message: 'the slots\nexpected { a = 1, b = 2 } to equal { a = 1 }',
      frames: ['tests/a.lua:5'],
      error: { expected: '{\n  a = 1,\n}', actual: '{\n  a = 1,\n  b = 2,\n}' },
    })
  })

  test('skip ends a case or lists one, and hides no failure', async () => {
    const { outcomes, verdicts, cases } = await run({
      'tests/a.lua': testFile(`t.skip('listed', function() error('never') end)
t.test('ends', function() t.skip('no turtle') error('never') end)
t.test('under parallel', function() parallel.waitForAll(t.skip) end)
t.test('caught', function() pcall(t.skip) error('real') end)`),
    })
    expect(cases[0]).toMatchObject({ name: 'listed', pending: true })
    expect(verdicts).toEqual({ ends: 'skip', 'under parallel': 'skip', caught: 'fail' })
    expect(outcomes.ends.reason).toBe('no turtle')
  })

  test('hooks run around each case, whatever becomes of it', async () => {
    const { outcomes } = await run({
      'tests/a.lua': testFile(`local count = 0
t.beforeAll(function() print('all') end)
t.beforeEach(function() count = count + 1 print('before') assert(count ~= 3, 'no fixture') end)
t.afterEach(function() print('second') end)
t.afterEach(function() sleep(0) print('first') end)
t.afterAll(function() error('at the end', 0) end)
t.test('passes', function() print('body') end)
t.test('fails', function() error('no', 0) end)
-- XFAIL: covers the case, but not its hooks
t.test('is not set up', function() print('body') end)
t.test('last', function() end)`),
    })
    expect(outcomes.passes.printed).toBe('all\nbefore\nbody\nfirst\nsecond')
    expect(outcomes.fails).toMatchObject({ message: 'no', transcript: '[printed]\nbefore\nfirst\nsecond' })
    expect(outcomes['is not set up']).toMatchObject({ verdict: 'fail', transcript: '[printed]\nbefore\nfirst\nsecond' })
    expect(outcomes.last).toMatchObject({ verdict: 'fail', message: 'at the end' })
  })

  test('a beforeAll that fails, fails every case', async () => {
    const body = "t.beforeAll(function() error('no disk', 0) end)\nt.test('a', print)\nt.test('b', print)"
    expect((await run({ 'tests/a.lua': testFile(body) })).failed).toEqual(['a: no disk', 'b: no disk'])
  })

  test('a slow beforeAll does not count against the first case, even for the watchdog', async () => {
    const body = "t.beforeAll(function() sleep(1.2) end)\nt.test('a', function() sleep(1.2) end)"
    const { verdicts } = await run({ 'tests/a.lua': testFile(body) }, { timeout: 2200, watchdog: 2300 })
    expect(verdicts).toEqual({ a: 'pass' })
  })

  test('TIMEOUT and XFAIL apply to the statement below them, or to the file', async () => {
    const text = `-- TIMEOUT: 100ms
${testFile(`t.afterEach(function() print('cleaned') end)
t.test('short', function() sleep(60) end)
-- TIMEOUT: 20s
-- It needs the time.
t.test('long', function() sleep(0.3) end)
-- XFAIL: not yet
-- TIMEOUT: 20s
for _, step in ipairs({ 'error', 'print' }) do
  t.test(step, function() _G[step]('x') end)
end
-- XFAIL: hangs
t.test('hangs', function() sleep(60) end)`)}`
    const { verdicts, outcomes } = await run({ 'tests/a.lua': text.replaceAll('\n', '\r\n') })
    expect(verdicts).toEqual({ short: 'timeout', long: 'pass', error: 'xfail', print: 'xpass', hangs: 'timeout' })
    expect(outcomes.short.message).toMatch(/more than 0\.1 s\n.*TIMEOUT comment/)
    expect(outcomes.short.transcript).toBe('[printed]\ncleaned')
    expect([outcomes.error.reason, outcomes.print.frames]).toEqual(['not yet', ['tests/a.lua:8']])
  })

  test('in a spec they apply to a describe, and --timeout beats them', async () => {
    const text = `-- XFAIL: later
describe('a', function()
  it('fails', error)
  error('not a case')
end)
-- TIMEOUT: 1ms
it('sleeps', function() sleep(0.1) end)`
    const { verdicts } = await run({ 'spec/a_spec.lua': text }, {}, { timeout: 20_000 })
    expect(verdicts).toEqual({ fails: 'xfail', a: 'fail', sleeps: 'pass' })
  })

  test('code that does not yield fails, also under pcall and while loading, unless that is turned off', async () => {
    const spin = "local function spin(ms) local stop = os.epoch('utc') + ms repeat until os.epoch('utc') > stop end"
    const files = {
      'tests/a.lua': testFile(`${spin}
t.test('busy', function() pcall(spin, 700) end)
t.test('polite', function() for _ = 1, 70 do spin(10) sleep(0) end end)`),
    }
    const [on, off] = await Promise.all([run(files, { yieldTimeout: 600 }), run(files)])
    expect([on.verdicts, off.failed]).toEqual([{ busy: 'timeout', polite: 'pass' }, []])
    expect(on.outcomes.busy.message).toMatch(/^Too long without yielding.* 0\.6 s.*\n.*craftos\.yieldTimeout/)
    expect(on.outcomes.busy.frames).toEqual(['tests/a.lua:2', 'tests/a.lua:3'])
    await expect(load({ 'tests/a.lua': '\nwhile true do end' }, { yieldTimeout: 100 })).rejects.toMatchObject({
      message: expect.stringContaining('Too long without yielding'),
      frames: [{ line: 2 }],
    })
  })

  test("a hang or a crash under shell.run or parallel shows the program's line", async () => {
    const { outcomes } = await run({
      'tests/a.lua': testFile(`-- TIMEOUT: 1s
t.test('waits', function() shell.run('/programs/p.lua', 'wait') end)
-- TIMEOUT: 1s
t.test('spins', function() shell.run('/programs/p.lua', 'spin') end)
t.test('crashes', function() assert(shell.run('/programs/p.lua', 'crash')) end)
t.test('expects it', function() assert(not shell.run('/programs/p.lua', 'crash')) end)
t.test('raises', function() parallel.waitForAll(function() sleep(60) end, function()
  error({})
end) end)`),
      'programs/p.lua': `local ways = {
  wait = function() os.pullEvent('never') end,
  spin = function() while true do end end,
  crash = function() error('jammed', 0) end,
}
parallel.waitForAll(function() end, ways[...])`,
    })
    expect(outcomes.waits.frames).toEqual(['programs/p.lua:2', 'programs/p.lua:6', 'tests/a.lua:3'])
    expect(outcomes.spins.frames).toEqual(['programs/p.lua:3', 'programs/p.lua:6', 'tests/a.lua:5'])
    expect(outcomes.spins.errors).toHaveLength(1)
    expect(outcomes.crashes.errors[1]).toMatchObject({
      message: 'a program that the case ran had failed: jammed',
      frames: [{ line: 4 }, { line: 6 }, { line: 6 }],
    })
    expect(outcomes['expects it'].verdict).toBe('pass')
    expect(outcomes.raises.frames).toEqual(['tests/a.lua:9', 'tests/a.lua:8'])
  })

  test('cases with random names are found again after the emulator is lost', async () => {
    const body = "t.test('off', os.shutdown)\nt.test('seed ' .. math.random(1e9), function() end)"
    expect(Object.values((await run({ 'tests/a.lua': testFile(body) })).verdicts)).toEqual(['fail', 'pass'])
  })

  // glibc then overwrites what is freed, which turns the emulator's rare crash into a certain one.
  test.runIf(isReal)("making coroutines does not crash the emulator's collector", async () => {
    const { verdicts } = await run(
      {
        'tests/a.lua': testFile(`t.test('many', function()
  local kept = {}
  for index = 1, 5000 do kept[index] = (index % 2 == 0 and coroutine.create or coroutine.wrap)(print) end
  for index = 1, 50000 do kept[0] = { index } end
end)`),
        'bin/craftos': `#!/bin/sh\nMALLOC_PERTURB_=165 exec '${emulator}' "$@"\n`,
      },
      { executable: 'bin/craftos' },
    )
    expect(verdicts).toEqual({ many: 'pass' })
  })

  test('a missing module names its folder, and the options that it names work', async () => {
    const files = {
      'tests/a.lua': testFile(`t.test('absolute', function() require('/lib/a') end)
t.test('relative', function() require('b.c') end)
t.test('nowhere', function() require('d') end)`),
      'lib/a.lua': '',
      'lib/b/c/init.lua': '',
    }
    const mounts = (root) => ({ '/tests': `${root}/tests`, '/lib': `${root}/lib` })
    const hints = async (options) =>
      Object.values((await run(files, options)).outcomes).map(({ message }) => message?.split('\n').at(-1))
    expect(await hints({})).toEqual([
      "The project has lib/a.lua, but the folder lib is not mounted. Set the option craftos: { mounts: ['tests', 'lib'] }",
      expect.stringContaining("craftos: { mounts: ['tests', 'lib'], packagePath: '/lib/?/init.lua' }"),
      expect.stringContaining('no file'),
    ])
    const mended = await hints((root) => ({ mounts: mounts(root), packagePath: ['/lib/?/init.lua'] }))
    expect(mended.slice(0, 2)).toEqual([undefined, undefined])
  })
})

test.for([
  ['in the body of a case', "t.test('a', function()\n  -- TIMEOUT: 5s\n  sleep(4)\nend)", [3, 'applies to no case']],
  ['above a hook', '-- TIMEOUT: 5s\nt.beforeAll(print)', [2, 'applies to no case']],
  ['behind code', "t.test('a', print) -- XFAIL: soon\nt.test('b', print)", [2, 'applies to no case']],
  ['without a unit', "-- TIMEOUT: 5\nt.test('a', print)", [2, 'a number with a unit']],
  ['with a qualifier', "-- XFAIL(dash): no\nt.test('a', print)", [2, 'nothing in parentheses']],
  ['in a remark or a string', "local a = 1 -- timeout: 5\n-- Timeout: is tested\nprint('-- XFAIL: x')", []],
])('a header %s', ([, body, [line, text]]) => {
  const root = makeProject({ 'a.lua': testFile(body) })
  const expected = line ? [{ line, message: expect.stringContaining(text) }] : []
  expect(new Headers(readSource(`${root}/a.lua`)).problems).toEqual(expected)
})
