import fs from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { FUZZ, runScript, temporaryDirectory } from '../../../test/support/format.ts'
import { clauseOf, compareClauses, pinsClause, sh } from '../src/index.ts'
import { isWellShaped } from '../src/references.ts'

const format = (options) => sh({ shells: [], timeout: 20_000, strictHeaders: false, ...options })
const run = (text, options, host) => runScript(format(options), 'case.sh', text, host)

describe.concurrent('passes', () => {
  test.for([
    ['trailing newlines dropped', "# EXPECT_OUTPUT:  a \nprintf ' a \\n\\n'"],
    [
      'a block',
      "# EXPECT_OUTPUT<<EOF\n# a\n#\n#   # EXPECT_EXIT: 9\n# END\n# EOF\nprintf 'a\\n\\n  # EXPECT_EXIT: 9\\nEND'",
    ],
    ['death by a signal', '# EXPECT_EXIT: 143\nkill -TERM $$'],
    ['part of stderr', '# EXPECT_STDERR: é b\necho aé bc >&2'],
    [
      'remarks',
      '# POSIX_REF: 2.1 x\n# POSIX: says\n# NOTE: x\n# EXPECT_OUTPUT omitted: it varies\n# Expected output: any\n# FAIL: never\n# TIME: now\necho x',
    ],
    [
      'its surroundings',
      '# EXPECT_OUTPUT:\ntest -f case.sh && test "$HOME" != "$TEST_TMPDIR" && ls -A "$HOME" && ls -A "$TEST_TMPDIR" && cat',
    ],
    ['its own #! line', '#!/usr/bin/env bash\n# EXPECT_OUTPUT: b\na=(a b); echo ${a[1]}'],
    [
      'CRLF and a byte-order mark',
      '\ufeff#!/bin/sh\r\n# EXPECT_OUTPUT<<END\r\n# a\r\n# case.sh\r\n# END\r\nif true; then\r\necho a; basename "$0"\r\nfi\r\n',
    ],
    ['a CR that is under test', "# EXPECT_OUTPUT: 2\nprintf %s '\r\n' | wc -c | tr -d ' '"],
  ])('%s', async ([, text]) => {
    const { verdict, message, transcript } = await run(text)
    expect([verdict, message], transcript).toEqual(['pass', undefined])
  })

  test('a CRLF test that finds files from $0', async () => {
    const root = temporaryDirectory()
    fs.mkdirSync(`${root}/tests`)
    fs.writeFileSync(`${root}/lib.sh`, 'echo lib')
    const text = '# EXPECT_OUTPUT: lib\r\n. "$(dirname "$0")/../lib.sh"\r\n'
    expect((await runScript(format(), 'tests/a.sh', text, { root })).verdict).toBe('pass')
    expect(fs.readdirSync(root)).toEqual(['lib.sh', 'tests'])
  })
})

test('every unmet expectation is reported at its header', async () => {
  const { errors } = await run('# EXPECT_STDERR: x\n# EXPECT_OUTPUT:\necho out\n# EXPECT_EXIT: 2\n')
  expect(errors.map(({ frames }) => frames[0].line)).toEqual([1, 2, 4])
  expect([String(errors[1].expected), String(errors[1].actual)]).toEqual(['', 'out\n'])
})

describe.concurrent('a mistyped header', () => {
  test.for([
    '#EXPECT_EXIT: 1',
    '# expect_exit: 1',
    '# EXPECT_EXIT:1',
    '# EXPECT_EXIT: 1\r',
    '#  EXPECT_EXIT : 1 ',
    '#\tExpect-Exit:\t1',
    '#\u00a0EXPECT_EXIT:\u00a01',
  ])('%j counts', async (header) => {
    expect(format().isTest(Buffer.from(header))).toBe(true)
    expect((await run(`${header}\nexit 1\n`)).verdict).toBe('pass')
    expect(await run(`${header}\nexit 0\n`)).toMatchObject({ verdict: 'fail', line: 1 })
  })

  test.for([
    ['# EXPECT_OUPUT: a', 'did you mean "EXPECT_OUTPUT"'],
    ['# EXPECT_STDOUT: a', 'unknown header EXPECT_STDOUT'],
    ['# EXPECTED_OUTPUT: a', 'did you mean "EXPECT_OUTPUT"'],
    ['# EXPCT_EXIT: 1', 'did you mean "EXPECT_EXIT"'],
    ['# EXPECT OUTPUT: a', 'did you mean "EXPECT_OUTPUT"'],
    ['# EXPECT: a', 'unknown header'],
    ['# TIMOUT: 1s', 'did you mean "TIMEOUT"'],
    ['# EXPECT_EXIT 1', 'needs a colon'],
    ['# EXPECT_EXIT=1', 'needs a colon'],
    ['# EXPECT_STDERR contains: boom', 'needs a colon'],
    ['# Expect Output: a', 'did you mean "EXPECT_OUTPUT"'],
    ['# EXPECT EXIT 1', 'did you mean "EXPECT_EXIT"'],
    ['# XFAIL', 'needs a colon'],
    ['  # EXPECT_EXIT: 1', 'first column'],
    ['## EXPECT_EXIT: 1', 'first column'],
    ['# EXPECT_EXIT: one', 'must be a number'],
    ['# EXPECT_EXIT: 256', 'must be a number'],
    ['# EXPECT_EXIT(dash): 1', 'only XFAIL'],
    ['# EXPECT_STDERR:\n# EXPECT_STDERR: a', 'allows no text'],
    ['# EXPECT_MEANING:', 'would check nothing'],
    ['# EXPECT_MEANING: -reference=a', 'takes a claim'],
    ['# SKIP(): x', 'names no shell'],
    ['# CWD:', 'names no directory'],
    ['# CWD: gone', 'not a directory'],
    ['# CWD: $TYPO/', '$TYPO is not set'],
    ['# EXPECT_STDERR<<END', 'not a block'],
    ['# EXPECT_OUTPUT<<END\n# a', 'never closed'],
    ['# XFAIL: again', 'given twice'],
    ['# TIMEOUT: 5', 'with a unit'],
  ])('%j fails at its line without running, even under XFAIL', async ([header, reason]) => {
    const result = await run(`# XFAIL: whatever\n${header}\n: >ran\n`)
    expect(result).toMatchObject({ verdict: 'fail', line: 2, message: expect.stringContaining(reason) })
    expect(fs.existsSync(`${result.file}/../ran`.replace('case.sh/../', ''))).toBe(false)
  })

  test('the same expectation twice', async () => {
    expect(await run('# EXPECT_OUTPUT: a\n# EXPECT_OUTPUT<<E\n# a\n# E\necho a')).toMatchObject({
      line: 2,
      message: expect.stringContaining('twice'),
    })
  })
})

test.for([
  ['#!/bin/sh\n\n# DESCRIPTION: deploys\nrm -rf x', false],
  ['# xfail tests are left out\n# expect_prompt waits for one\n# EXPECTED OUTPUT: a log\ntouch x', false],
  ['# EXPECTED_OUTPUT: a', true],
  ['set -e\n# EXPECT_EXIT: 0', false],
  ['# Expect this to take a while\n# expect-style prompts\n# TIMEOUT: 5s', false],
  ['#!/bin/sh\n\n# a remark\n# XFAIL: x\ntrue', true],
  ['\ufeff# POSIX_REF: 2.1 x', true],
])('whether %j is a test: %s', ([text, expected]) => {
  expect(format().isTest(Buffer.from(text))).toBe(expected)
})

test('an expectation that is not UTF-8 is refused by name, and a remark is not', async () => {
  const result = await run(Buffer.from('# café\n# EXPECT_OUTPUT: café\necho café', 'latin1'))
  expect(result).toMatchObject({ line: 2, message: expect.stringContaining('not UTF-8') })
})

test('XFAIL leaves a warning when it covers a program that was not found', async () => {
  expect(await run('# XFAIL: x\nno-such-program')).toMatchObject({
    verdict: 'xfail',
    warnings: [expect.stringContaining('127')],
  })
})

test('XFAIL can name a shell, and never covers one that cannot start', async () => {
  const shells = ['sh', 'bash', 'bash --posix']
  const verdicts = async (text) => (await run(text, { shells })).outcomes.map(({ verdict }) => verdict)
  expect(await verdicts('# XFAIL(bash --posix): x\nfalse')).toEqual(['fail', 'fail', 'xfail'])
  expect(await verdicts('# XFAIL(sh, zsh): x\ntrue')).toEqual(['xpass', 'pass', 'pass'])
  expect(await run('#!/usr/bin/env no-such-shell\n# XFAIL: x\ntrue')).toMatchObject({
    verdict: 'fail',
    message: expect.stringContaining('no-such-shell'),
  })
})

describe.concurrent('update', () => {
  const update = (text, options) => run(text, options, { update: true })

  test.for([
    ['# EXPECT_OUTPUT: old\n', 'echo é', '# EXPECT_OUTPUT: é\n'],
    ['# EXPECT_OUTPUT: old\n', 'true', '# EXPECT_OUTPUT:\n'],
    [
      '# EXPECT_OUTPUT: old\n#EXPECT_EXIT:0\n',
      "printf 'a\\n\\nEND\\n'; exit 2",
      '# EXPECT_OUTPUT<<END2\n# a\n#\n# END\n# END2\n# EXPECT_EXIT: 2\n',
    ],
    ['#expect_output <<E\n# a\n# b\n#E\n', 'echo c', '#expect_output <<E\n# c\n#E\n'],
    [
      '# POSIX_REF: 2.1 x\n# EXPECT_OUTPUT: a\n\n',
      'echo b; exit 3',
      '# POSIX_REF: 2.1 x\n# EXPECT_OUTPUT: b\n# EXPECT_EXIT: 3\n\n',
    ],
    ['\ufeff# EXPECT_OUTPUT: old\r\n', 'echo a; echo b\r\n', '\ufeff# EXPECT_OUTPUT<<END\r\n# a\r\n# b\r\n# END\r\n'],
  ])('%j with %j', async ([before, body, after]) => {
    expect(await update(before + body)).toMatchObject({ verdict: 'pass', text: after + body })
    expect(await update(after + body)).toMatchObject({ verdict: 'pass', updated: [] })
  })

  test.for([
    ['echo $TEST_TMPDIR', "work directory's path"],
    ["printf '\\0'", 'binary'],
    ["printf 'a\\r\\n'", 'ends with a CR'],
    ['echo $$', 'would still fail'],
    ['no-such-program', 'status 127'],
    ['kill -KILL $$', 'SIGKILL'],
    ["sh -c 'kill -SEGV $$'; exit", 'status 139'],
    ['# XFAIL: x\necho new', 'differs'],
    ['# TIMEOUT: 200ms\necho new; sleep 20', 'timed out'],
  ])('is refused for %j', async ([body, reason]) => {
    const text = `# EXPECT_OUTPUT: old\n${body}\n`
    expect(await update(text)).toMatchObject({ text, updated: [], message: expect.stringContaining(reason) })
  })

  test('needs the shells to agree', async () => {
    const shells = ['bash', 'bash -u']
    const text = '# EXPECT_OUTPUT: old\necho $-\n'
    expect(await update(text, { shells })).toMatchObject({
      text,
      message: expect.stringContaining('the shells disagree'),
    })
    const agreed = await update('# EXPECT_OUTPUT: old\necho new\n', { shells })
    expect(agreed.outcomes.map(({ verdict, updated }) => [verdict, updated])).toEqual([
      ['pass', ['EXPECT_OUTPUT']],
      ['pass', []],
    ])
  })
})

describe('references', () => {
  test.for([
    ['2.10.2 Rule 5 - NAME in for', '2.10', true],
    ['2.10 Shell Grammar - Lists', '2.10', true],
    ['2.10.2 Rule 5 - NAME in for', '2.1', false],
    ['2.10 Shell Grammar - Lists', '2.10.2', false],
    ['2.10.2 Rule 10 - Keyword', '2.10.2 Rule 1', false],
    ['2.10.2 Rule 10 - Keyword', '2.10.2 Rule 10', true],
    ['4 Utilities - test', '4', true],
    ['8. Environment Variables (PATH)', '8', true],
  ])('%s under %s: %s', ([reference, clause, expected]) => expect(pinsClause(reference, clause)).toBe(expected))

  test('shapes', () => {
    const good = [
      '2.9.4.2 for Loop',
      '2.10.2 Rule 10 - Keyword (after pipe)',
      '2.10 Shell Grammar - Lists',
      '4 Utilities - test',
      '8 Environment Variables - IFS',
    ]
    const bad = ['2.6', '3.204 Job ID', '8. Environment Variables (PATH)', '2.10.2 Rule five', '4 Utilities', 'Tilde']
    expect([...good, ...bad].filter(isWellShaped)).toEqual(good)
  })

  test('a listing sorts by number and keeps the forms of Rule 9 apart', () => {
    const rule = (rest) => `2.10.2 Rule ${rest}`
    const rows = [
      rule('10 - K (a)'),
      rule('9 - Body of compound_list (if)'),
      rule('9 - Body of compound_list (else)'),
      rule('9 - Body of function'),
      rule('9 - Body of compound_command'),
      '2.9 A',
    ]
    expect([...new Set(rows.map(clauseOf))].sort(compareClauses)).toEqual([
      '2.9 A',
      rule('9 - Body of compound_command'),
      rule('9 - Body of compound_list'),
      rule('9 - Body of function'),
      rule('10 - K'),
    ])
  })
})

test('any text parses, and a line that starts like an expectation is never passed over', () => {
  const pieces = [
    '#',
    ' ',
    '\n',
    '\r',
    ':',
    '<<',
    'END',
    '(',
    ')',
    '1',
    'a',
    'EXPECT_',
    'OUTPUT',
    'EXIT',
    'XFAIL',
    'POSIX_REF',
    'TIMEOUT',
    '\ufeff',
    '\0',
    '2.',
  ]
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((all) => all.join(''))
  const strict = format({ strictHeaders: true })
  const property = fc.property(text, (noise) => {
    const source = {
      path: '/a.sh',
      bytes: Buffer.from(`# EXPECT_EXIT: 0\n#EXPECT_EXIT${noise}`),
    }
    strict.isTest(Buffer.from(noise))
    return strict.parse(source).length === 1 && strict.check(source).some(({ line }) => line === 2)
  })
  fc.assert(property, FUZZ)
})

test.for([' ', '#', 'a ', '(', '1.', '\r'])('a long header of %j is no trouble', (piece) => {
  const text = piece.repeat(200_000)
  const bytes = Buffer.from(
    ['#!', '#', '# EXPECT_OUTPUT', '# POSIX_REF: 2.10.2 Rule ', '# timeout:', '# EXPECT_OUTPUT<<']
      .map((start) => `${start}${text}x\n`)
      .join(''),
  )
  expect(format().isTest(bytes)).toBe(piece !== '\r')
  expect(format({ strictHeaders: true }).check({ path: '/a.sh', bytes })).not.toEqual([])
})
