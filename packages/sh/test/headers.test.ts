import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { runScript, temporaryDirectory } from '../../../test/support/format.ts'
import { sh } from '../src/index.ts'

const format = (options) => sh({ shells: [], timeout: 20_000, strictHeaders: false, ...options })
const run = (text, options, host) => runScript(format(options), 'case.sh', text, host)

describe.concurrent('skipping', () => {
  test('a SKIP header keeps the test from running, under the shells that it names', async () => {
    const root = temporaryDirectory()
    const text = '# EXPECT_EXIT: 0\n# SKIP(bash): no arrays\necho >>ran\n'
    const { outcomes } = await run(text, { shells: ['bash', 'dash'] }, { root })
    expect(outcomes).toMatchObject([{ verdict: 'skip', reason: 'no arrays' }, { verdict: 'pass' }])
    expect(fs.readFileSync(`${root}/ran`, 'utf8')).toBe('\n')
  })

  test.for([
    ['# SKIP: later\n# EXPECT_OUTPUT: a\n', { verdict: 'skip', reason: 'later' }],
    ['# EXPECT_OUTPUT: a\necho b; echo needs ruby >&2; exit 77', { verdict: 'skip', reason: 'needs ruby' }],
    ['# XFAIL: x\nexit 77', { verdict: 'skip', reason: 'it exited with status 77' }],
    ['# EXPECT_EXIT: 77\nexit 77', { verdict: 'pass' }],
    ['# EXPECT_EXIT: 77\n# EXPECT_OUTPUT: a\nexit 77', { verdict: 'fail' }],
    ['# Skip: the first line\n# EXPECT_EXIT: 0\nfalse', { verdict: 'fail' }],
    ['# EXPECT_EXIT: 0\n:\n# SKIP: the first line\nfalse', { verdict: 'fail' }],
    ['# SKIP: later\n# EXPECT_EXIT: x\n', { verdict: 'fail', line: 2 }],
  ])('%j', async ([text, outcome]) => {
    expect(await run(text)).toMatchObject(outcome)
  })

  test('-u leaves a test that skips itself alone', async () => {
    const text = '# EXPECT_OUTPUT: a\nexit 77\n'
    expect(await run(text, {}, { update: true })).toMatchObject({ verdict: 'skip', text })
  })
})

describe.concurrent('standard error', () => {
  test('must hold each EXPECT_STDERR, and each one that it lacks is reported at its line', async () => {
    const { errors } = await run('# EXPECT_STDERR: a\n# EXPECT_STDERR: b\n# EXPECT_STDERR: c\necho b >&2')
    expect(errors.map(({ frames }) => frames[0].line)).toEqual([1, 3])
  })

  test('must be empty for an empty EXPECT_STDERR, which -u never gives up', async () => {
    expect((await run('# EXPECT_STDERR:\necho out')).verdict).toBe('pass')
    const text = '# EXPECT_STDERR:\necho >&2'
    expect(await run(text, {}, { update: true })).toMatchObject({ verdict: 'fail', line: 1, text })
  })
})

test.for([
  ['', undefined, 'ROOT'],
  ['', '$SCRIPT_DIR', 'ROOT/t'],
  ['', '$TEST_TMPDIR', 'TMP'],
  ['# CWD: other dir\n', '$TEST_TMPDIR', 'ROOT/other dir'],
])('a test with %j and the option %j starts in %s, under a shell named from the root', async ([header, cwd, place]) => {
  const root = temporaryDirectory()
  for (const folder of ['t', 'other dir']) fs.mkdirSync(`${root}/${folder}`)
  fs.writeFileSync(`${root}/mysh`, '#!/bin/sh\nexec sh "$@"\n', { mode: 0o755 })
  const wanted = place.replace('ROOT', root).replace(/^TMP/, '$TEST_TMPDIR')
  const text = `${header}# EXPECT_EXIT: 0\ntest "$(pwd -P)" = "${wanted}"\n`
  const { verdict, message } = await runScript(format({ cwd, shells: ['./mysh'] }), 't/a.sh', text, { root })
  expect([verdict, message]).toEqual(['pass', undefined])
})

describe.concurrent('wildcards', () => {
  test.for([
    ['# EXPECT_MATCH: took [..]ms\necho took 12ms', 'pass'],
    ['# EXPECT_MATCH: took [..]ms\necho took 12ms; echo more', 'fail'],
    [
      '# EXPECT_MATCH<<END\n# é\n# ...\n# in [WORK]/a\n# END\necho é; echo b; echo c; printf "in %s/a" "$TEST_TMPDIR"',
      'pass',
    ],
    ['# EXPECT_STDERR_MATCH<<END\n# error: [..]\n# ...\n# END\necho error: é >&2', 'pass'],
    ['# EXPECT_STDERR_MATCH: error: [..]\necho error: on stdout', 'fail'],
    ['# EXPECT_MATCH:\necho a', 'fail'],
  ])('%j', async ([text, verdict]) => {
    expect((await run(text)).verdict).toBe(verdict)
  })

  test('are plain text in EXPECT_OUTPUT, whose failure names the header that has them', async () => {
    expect((await run('# EXPECT_OUTPUT: [..]\necho a')).message).toContain('use EXPECT_MATCH')
  })

  test('are kept by -u, which also writes placeholders for paths', async () => {
    const body = 'echo "took $$ms"; echo new; echo "wrote $TEST_TMPDIR/é" >&2; exit 2\n'
    const before = '# EXPECT_MATCH<<END\n# took [..]ms\n# old\n# END\n# EXPECT_STDERR_MATCH:\n'
    const after = `${before.replace('old', 'new').trimEnd()} wrote [WORK]/é\n# EXPECT_EXIT: 2\n`
    expect(await run(before + body, {}, { update: true })).toMatchObject({ verdict: 'pass', text: after + body })
  })
})
