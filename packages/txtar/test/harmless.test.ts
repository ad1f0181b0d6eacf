import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { NO_EXTENSIONS, temporaryDirectory } from '../../../test/support/format.ts'
import { format, run } from './support.ts'

function check(text) {
  const context = { root: '/', programs: new Set(), extensions: NO_EXTENSIONS }
  return format().check({ path: '/case.txtar', bytes: Buffer.from(text) }, context)
}

describe.concurrent('the project survives', () => {
  test.for([
    ['rm $PROJECT_ROOT/$TYPO', '$TYPO is empty or not set'],
    ['rm $PROJECT_ROOT/src/${TYPO}', '$TYPO is empty or not set'],
    ['rm $PROJECT_ROOT/src$TYPO', '$TYPO is empty or not set'],
    ['env OUT=\nrm $PROJECT_ROOT/src/$OUT', '$OUT is empty or not set'],
    ['env OUT=$PROJECT_ROOT/src/$TYPO\nrm $OUT', '$TYPO is empty or not set'],
    ['mv $PROJECT_ROOT/src/$TYPO here', '$TYPO is empty or not set'],
    ['cd $PROJECT_ROOT/$TYPO\nrm src', '$TYPO is empty or not set'],
    ['exec rm -r $PROJECT_ROOT/src/$TYPO', '$TYPO is empty or not set'],
    ['symlink link -> $PROJECT_ROOT\nrm link/src/$TYPO', '$TYPO is empty or not set'],
    ['rm $PROJECT_ROOT', 'the project would go with it'],
    ['cd $PROJECT_ROOT/src\nrm ..', 'the project would go with it'],
    ['mv $PROJECT_ROOT here', 'the project would go with it'],
  ])('%s', async ([text, why]) => {
    const root = temporaryDirectory()
    fs.mkdirSync(`${root}/src`)
    fs.writeFileSync(`${root}/src/precious`, '')
    expect((await run(text, {}, { root })).message).toContain(why)
    expect(fs.readdirSync(`${root}/src`)).toEqual(['precious'])
  })

  test('while what a script names in full, or has in $WORK, can be removed', async () => {
    const root = temporaryDirectory()
    fs.mkdirSync(`${root}/out`)
    const { verdict } = await run('rm $PROJECT_ROOT/out$exe a/$UNSET\n! exists a\n-- a/b --', {}, { root })
    expect([verdict, fs.readdirSync(root)]).toEqual(['pass', ['case.txtar']])
  })
})

describe.concurrent('a shell pattern', () => {
  test.for([
    '! exists dist/*.map',
    '! exists $WORK/**/a.ma?',
    '! exists dist/a.{js,map}',
    'rm dist/*',
    'cp dist/a.map $HOME\n! exists ~/a.map',
  ])('that would have found a file fails: %s', async (text) => {
    expect((await run(`${text}\n-- dist/a.map --`)).message).toMatch(/a shell would have found .*a\.map/)
  })

  test('passes if it finds nothing, and with a warning if it is quoted', async () => {
    const { verdict, warnings } = await run("! exists dist/*.js\n! exists 'dist/*.map'\n-- dist/a.map --")
    expect([verdict, warnings]).toEqual(['pass', [expect.stringMatching(/^line 2: .*would have found/)]])
  })
})

describe.concurrent('both the run and check warn', () => {
  test.for([
    ['exec echo a | wc', 'so | is only text'],
    ['exec true && false', 'so && is only text'],
    ['exec echo a >out', 'so > is only text'],
    ['exec echo a 2>&1', 'so 2>&1 is only text'],
    ['exec echo issue#7', '"issue" ends there'],
    ['mkdir -p a', 'mkdir has no flag -p'],
    ['! exists -readonly a', '-readonly is ignored'],
    ['! exists "a b"', 'double quotes'],
    ['env A=two words', '"words" is not part of one'],
    ['# EXPECT_OUTPUT: a\nexec true', 'checks nothing here'],
    ['# TIMOUT: 1s\nexec true', 'did you mean "TIMEOUT"'],
  ])('of %s', async ([text, warning]) => {
    const { verdict, warnings } = await run(text)
    expect([verdict, warnings]).toEqual(['pass', [expect.stringContaining(warning)]])
    expect(await check(text)).toEqual([{ line: 1, message: expect.stringContaining(warning), warning: true }])
  })

  test('but not of text that is quoted, a pattern or an arrow', async () => {
    const text = "# TODO: more\nexec echo 'a | b' a@>=1 # why\nstdout a|b\nsymlink a -> b"
    expect([(await run(text)).warnings, await check(text)]).toEqual([[], []])
  })
})

test('a value of the env option is not cut short in silence', async () => {
  expect((await run('exec true', {}, { env: { PASSWORD: 'a$b' } })).warnings[0]).toContain('PASSWORD loses "$b"')
})

describe.concurrent('waitfor output', () => {
  test.for(['go', 'rs'])('in the %s dialect needs a new match each time', async (dialect) => {
    const waits = (count) => `exec printf 'é built built\\n' &w&\n${'waitfor output w \\bbuilt\\b\n'.repeat(count)}`
    expect((await run(waits(2), { dialect })).verdict).toBe('pass')
    const { line, message } = await run(waits(3), { dialect })
    expect([line, message]).toEqual([4, expect.stringContaining('only output from before the last')])
  })

  test('does not take the end of the last match for the start of a line', async () => {
    expect((await run('exec echo ab &w&\nwaitfor output w a\nwaitfor output w ^b')).line).toBe(3)
  })
})

describe.concurrent('a program in bin', () => {
  const programs = new Map([['tool', { file: '/bin/echo', args: ['real'], env: {} }]])
  const impostor = '\n-- stubs/tool --\n#!/bin/sh\necho impostor\n'

  test.for(['$WORK/stubs', '$WORK/stubs:$PATH', ''])('runs after env PATH=%s', async (PATH) => {
    const text = `chmod 755 stubs/tool\nenv PATH=${PATH}\ntool\nstdout real\nexec /bin/sh -c tool\nstdout real${impostor}`
    const { verdict, transcript } = await run(text, {}, { programs })
    expect(verdict, transcript).toBe('pass')
  })

  test('that cannot start does not satisfy !', async () => {
    const { message } = await run('mkdir gone\ncd gone\nrm ../gone\n! tool', {}, { programs })
    expect(message).toContain('tool could not start')
  })
})

describe.concurrent('with CRLF on every line', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n')

  test.for(['go', 'rs'])('a script of the %s dialect reads as with LF, and -u keeps its line ends', async (dialect) => {
    const script = (want) =>
      crlf(
        `exec printf 'a\\nb${dialect === 'go' ? '\\n' : ''}'\ncmp stdout want\n-- want --\n${want}\n-- other --\nx\n`,
      )
    expect((await run(script('a\nb'), { dialect })).verdict).toBe('pass')
    expect((await run(script('old'), { dialect }, { update: true })).text).toBe(script('a\nb'))
  })

  test('output that has CRLF itself can still be expected', async () => {
    const { text } = await run(crlf("exec printf 'a\\r\\n'\ncmp stdout want\n-- want --"), {}, { update: true })
    expect([text.split('--').at(-1), (await run(text)).verdict]).toEqual(['\r\na\r\r\n', 'pass'])
  })
})

test('the tier is semantic where an ai-* tool is run, and only there', () => {
  const tierOf = (text) => format().parse({ path: '/a.txtar', bytes: Buffer.from(text) })[0].tier
  const running = [
    'exec ai-test x',
    "! exec sh -c 'ls | ai-grep x'",
    'ai-cut a',
    'exec ./x\n-- x --\n#!/bin/sh\nai-tr y',
  ]
  const naming = ['stdout ai-test', 'exec true # ai-test', 'exec openai-test', 'exec cat ai-test.log']
  expect([running.map(tierOf), naming.map(tierOf)]).toEqual([Array(4).fill('semantic'), Array(4).fill('basic')])
})
