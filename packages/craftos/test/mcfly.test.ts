import { describe, expect, test } from 'vitest'
import { run } from './harness.ts'
import { emulatorName } from './support.ts'

/** For each matcher, a use that holds and uses that do not. */
const MATCHERS = [
  ['expect(1):eq(1):equal(1):equals(1)', 'expect({}):eq({})', 'expect(nil):equals(false)'],
  ['expect(1):ne(2):not_equal(2):not_equals(2)', 'expect(1):ne(1)'],
  ["expect(nil):type('nil')", "expect(1):type('string')"],
  ["expect('abc'):str_match('b.$')", "expect('abc'):str_match('^b')", "expect(1):str_match('1')"],
  ['expect({ 1, { a = 2 } }):same({ 1, { a = 2 } })', 'expect({ 1, 2 }):same({ 1 })', 'expect({}):same({ false })'],
  ['expect(ring(1)):same(ring(1))', 'expect(ring(1)):same(ring(2))'],
  ['expect({ a = { 1, 2 }, b = 1 }):matches({ a = { 1 } })', 'expect({ a = 1 }):matches({ a = 1, b = 1 })'],
  ['expect(called(1)):called():called(1)', 'expect(called()):called(2)', "expect(stub({}, 'f')):called()"],
  ["expect(stub({}, 'f')):called(0)", 'expect({ arguments = { {} } }):called()'],
  ['expect(called(1, nil)):called_with(1, nil)', 'expect(called(1, nil)):called_with(1)'],
  ['expect(called(print)):called_with(print)', 'expect(called({})):called_with({})'],
  ['expect(called({ 1, 2 })):called_with_matching({ 1 })', 'expect(called({ 1 })):called_with_matching({ 2 })'],
  ["expect.error(error, 'x', 0):eq('x')", 'expect.error(tostring, 1)', "fail('no')"],
  ["expect.error(function() error('x', 2) end):eq('x') expect.error(function() error('x', 3) end):eq('x')"],
  ["expect.error(function() error('x') end):str_match('^/spec/a_spec.lua:%d+: x$')"],
]

describe(`on ${emulatorName}`, () => {
  test('each matcher passes what holds, and fails what does not', async () => {
    const spec = `local function ring(n) local r = { n } r.next = r return r end
local function called(...) local t = {} local s = stub(t, 'f') t.f(...) return s end
${MATCHERS.flat()
  .map((use) => `it(${JSON.stringify(use)}, function() ${use} end)`)
  .join('\n')}`
    const { verdicts, failed } = await run({ 'spec/a_spec.lua': spec })
    const wanted = MATCHERS.flatMap((uses) => uses.map((use, index) => [use, index === 0 ? 'pass' : 'fail']))
    expect(verdicts).toEqual(Object.fromEntries(wanted))
    // None failed by a bug in the matcher itself.
    expect(failed.filter((line) => !/: (expected |no$)/.test(line))).toEqual([])
  })

  test('groups, hooks, pending cases, stubs and state', async () => {
    const { cases, failed, outcomes } = await run({
      'spec/deep/a_spec.lua': `local log, box = '', { f = tostring }
describe('outer', function() before_each(function() log = log .. 'o' end)
  describe('inner', function()
    before_each(function() log = log .. 'i' end)
    it('hooks', function() expect(log):eq('oi') end)
  end)
  pending('later', error)
end)
describe('broken', function()
  it('before the error', function() end)
  error('in the body')
end)
it('changes', function()
  stub(box, 'f', function() return 1 end) stub(box, 'f', nil) expect(box.f):eq(nil)
  stub(box, 'g', 2):revert() expect(box.g):eq(nil)
  stub(_G, 'sleep') shell.setDir('spec') shell.setPath('x') shell.setAlias('y', 'z') os.queueEvent('stale')
  expect({ b = 1, a = { 2 } }):describe('context'):same({ b = 2, a = { 2 } })
end)
it('is undone', function()
  expect({ box.f, shell.dir(), shell.aliases().y }):same({ tostring, '' })
  expect(shell.path()):ne('x')
  os.queueEvent('fresh') expect(os.pullEvent()):eq('fresh')
end)
it('finds modules', function() expect(require('helper') .. require('lib.m')):eq('ab') expect(_ENV.it):eq(it) end)`,
      'spec/helper.lua': "return 'a'",
      'src/lib/m.lua': "return 'b'",
    })
    expect(cases.map(({ suite, name, line, pending }) => [[...suite, name].join(' > '), line, pending])).toEqual([
      ['outer > inner > hooks', 5, false],
      ['outer > later', 7, true],
      ['broken > before the error', 10, false],
      ['broken', 9, false],
      ['changes', 13, false],
      ['is undone', 19, false],
      ['finds modules', 24, false],
    ])
    expect(failed).toEqual([
      'broken: /spec/deep/a_spec.lua:11: in the body',
      'changes: context\nexpected { a = { 2 }, b = 1 } to be the same as { a = { 2 }, b = 2 }',
    ])
    expect(outcomes.changes.frames).toEqual(['spec/deep/a_spec.lua:17'])
    expect(outcomes.changes.error.expected).toBe('{\n  a = {\n    2,\n  },\n  b = 2,\n}')
  })

  test('an error while loading is one failing case', async () => {
    const { verdicts, outcomes } = await run({ 'spec/a_spec.lua': "it('first', function() end)\nerror('stop')" })
    expect(verdicts).toEqual({ first: 'pass', 'a_spec.lua': 'fail' })
    expect(outcomes['a_spec.lua'].frames).toEqual(['spec/a_spec.lua:2'])
  })

  test('a case or a hook that hangs times out, and stubs are undone', async () => {
    const spec = `local box = {}
it('hangs', function() stub(box, 'x', 1) sleep(60) end)
describe('a hook', function() before_each(function() sleep(60) end) it('that hangs', print) end)
it('next', function() expect(box.x):eq(nil) end)`
    expect((await run({ 'spec/a_spec.lua': spec }, { timeout: 700 })).verdicts).toEqual({
      hangs: 'timeout',
      'that hangs': 'timeout',
      next: 'pass',
    })
  })
})
