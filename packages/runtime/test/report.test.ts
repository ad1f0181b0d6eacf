import { expect, test } from 'vitest'
import { uniqueNames } from '../src/format/format.ts'
import { describeDifference } from '../src/report/diff.ts'
import { excerpt } from '../src/report/excerpt.ts'
import { nearest } from '../src/report/suggest.ts'
import { parseDuration } from '../src/time/duration.ts'

const numbered = (count, word = 'line') =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('')

test('a diff shows trailing blanks, CRs, controls and bytes that are not UTF-8', () => {
  expect(describeDifference('a\nb\n', 'a \t\r\n\x1bb').lines).toEqual([
    '@@ -1,2 +1,2 @@',
    '- a',
    '- b',
    '+ a·→␍',
    '+ \\x1bb',
    '\\ No newline at end of file',
  ])
  expect(describeDifference(Buffer.from([0xfe]), Buffer.from([0xff])).lines).toEqual(
    expect.arrayContaining(['- \\xfe', '+ \\xff']),
  )
})

test('a diff names a difference that is only in line ends', () => {
  expect(describeDifference('a\r\nb\r\n', 'a\nb\n').note).toMatch(/^only line ends differ/)
  expect(describeDifference('a\n', 'a').note).toBe('only the final newline differs')
  expect(describeDifference('a\r\n', 'b\n').note).toBeUndefined()
})

test('a diff finds one change deep in a large text, and in a long line', () => {
  const text = numbered(200_000)
  expect(describeDifference(text, text.replace('line 150000\n', 'changed\n')).lines.slice(0, 6)).toEqual([
    '@@ -149997,7 +149997,7 @@',
    '  line 149997',
    '  line 149998',
    '  line 149999',
    '- line 150000',
    '+ changed',
  ])
  const [, removed, added] = describeDifference(`${'x'.repeat(1e6)}old\n`, `${'x'.repeat(1e6)}new\n`).lines
  expect([removed, added]).toEqual([expect.stringMatching(/^- …x{120}old$/), expect.stringMatching(/^\+ …x{120}new$/)])
})

test('a diff of two large, wholly different texts is short, and shows both', () => {
  const { lines, actual } = describeDifference(numbered(200_000), numbered(200_000, 'other'))
  expect(lines.length).toBeLessThan(130)
  expect(lines).toEqual(expect.arrayContaining(['- line 1', '+ other 1']))
  expect(actual.length).toBeLessThan(70_000)
})

test('an excerpt keeps both ends of long output, and sums up binary data', () => {
  expect(excerpt(numbered(60))).toBe(numbered(60))
  expect(excerpt(numbered(5000))).toMatch(/^line 1\n[^]*line 30\n\(\d+ bytes left out\)\nline 4971\n[^]*line 5000\n$/)
  expect(excerpt(`a${'é'.repeat(50_000)}`)).toMatch(/^aé+\n\(\d+ bytes left out\)\né+$/)
  expect(excerpt(Buffer.alloc(9000))).toMatch(/^\(9000 bytes of binary data, starting 00 00/)
})

test('durations need a unit', () => {
  expect(['500ms', '1.5s', '2m', '0', '5', '-1s', 'constructor'].map(parseDuration)).toEqual([
    500,
    1500,
    120_000,
    0,
    undefined,
    undefined,
    undefined,
  ])
})

test('only a close candidate is suggested', () => {
  expect(['stdotu', 'CMP', 'zebra', 'x'].map((word) => nearest(word, ['stdout', 'cmp', 'cd']))).toEqual([
    'stdout',
    'cmp',
    undefined,
    undefined,
  ])
})

test('repeated names become unique', () => {
  expect(uniqueNames(['a', 'a #2', 'a', 'a'].map((name) => ({ name }))).map(({ name }) => name)).toEqual([
    'a',
    'a #2',
    'a #3',
    'a #4',
  ])
})
