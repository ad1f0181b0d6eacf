import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LuaFactory } from 'wasmoon'
import { luaLiteral } from '../src/bytes.ts'
import { addCounters } from '../src/counters.ts'
import { literalCases } from '../src/document.ts'

const fuzz = { seed: 6, numRuns: Number(process.env.FUZZ_RUNS ?? 100) }
const lua = await new LuaFactory().createEngine()
/** wasmoon leaves what a chunk returns on its stack. */
function evaluate(code) {
  const result = lua.doStringSync(code)
  lua.global.setTop(0)
  return result
}

function casesIn(text, path = '/p/tests/a.lua') {
  return literalCases({ path, bytes: Buffer.from(text) }).map(
    ({ suite, name, line, pending }) => `${line} ${[...suite, name].join(' > ')}${pending ? ' (pending)' : ''}`,
  )
}

test('libtest cases with literal names are found at their lines', () => {
  const text = `\ufefflocal t = require('/apis/libtest')({ ... })
t.test('caf\\195\\169 ✓', f) -- t.test('comment', f)
t.test([[long]], f) local s = "t.test('string', f)"
for i = 1, 2 do t.test('n' .. i, f) end
if x then t.test('long', function() t.test('inner', f) end) end
pattern.test('one argument')`
  expect(casesIn(text.replaceAll('\n', '\r\n'))).toEqual(['2 café ✓', '3 long', '5 long #2'])
})

test('McFly cases are found in their groups', () => {
  const text = `describe('a', function()
  describe('b', function() it('c', f) end)
  describe(name, function() it('unknown group', f) end)
  pending 'd'
end)
local function shared() it('called from anywhere', f) end`
  for (const path of ['/p/spec/a_spec.lua', '/p/tests/a.lua'])
    expect(casesIn(text, path)).toEqual(['2 a > b > c', '4 a > d (pending)'])
})

test('nothing makes the parser throw', () => {
  const words = ["t.test('a',", 'it(', "describe('b', function()", 'end', ')', 'f)', '[[', "'\\u{", '\n', 'é', '::']
  const soup = fc.array(fc.constantFrom(...words)).map((parts) => parts.join(' '))
  fc.assert(
    fc.property(fc.oneof(soup, fc.uint8Array()), (text) => Array.isArray(casesIn(text, '/a_spec.lua'))),
    fuzz,
  )
  expect(casesIn(`x = ${'('.repeat(100_000)}`)).toEqual([])
  expect(casesIn(`x = 1${' + 1'.repeat(20_000)}\nt.test('a', f)`)).toEqual(['2 a'])
})

test('any bytes reach Lua as they are', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => {
      const literal = luaLiteral({ key: [Buffer.from(bytes).toString('latin1')] })
      expect(evaluate(`return table.concat({ (${literal}).key[1]:byte(1, -1) }, ',')`)).toBe(bytes.join())
    }),
    fuzz,
  )
})

test('counters change neither what a program does nor its line numbers', () => {
  const gap = fc.constantFrom(' ', '\n', ';', '\r\n', ' --[[ a\n]] ', ' -- b\n')
  const note = "log = log .. debug.getinfo(1, 'l').currentline .. ' '"
  const { block } = fc.letrec((tie) => ({
    block: fc.array(fc.tuple(tie('statement'), gap), { maxLength: 3 }).map((parts) => parts.flat().join('')),
    statement: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(note, 'log = log .. [[\nx]]', "do goto skip\nlog = '' ::skip:: end"),
      tie('block').map((body) => `for _ = 1, 2 do\n${body} end`),
      tie('block').map((body) => `if #log % 2 == 0 then ${body} else\n${note} end`),
      tie('block').map((body) => `;(function()\n${body}\nreturn end)()`),
    ),
  }))
  fc.assert(
    fc.property(block, (body) => {
      const code = `local log = ... ${body} return log -- end`
      const { counted } = addCounters(code)
      const zeros = 'setmetatable({}, { __index = function() return 0 end })'
      expect(evaluate(`return load(${luaLiteral(counted)})(${zeros})('>')`)).toBe(
        evaluate(`return load(${luaLiteral(code)})('>')`),
      )
    }),
    fuzz,
  )
})
