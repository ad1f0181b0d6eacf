import { describe, expect, test } from 'vitest'
import { NO_EXTENSIONS } from '../../../test/support/format.ts'
import { format, passes, run } from './support.ts'

describe.concurrent.for(['go', 'rs'])('in the %s dialect', (dialect) => {
  test('the latest matching stub answers, after those marked -once', () =>
    passes(
      `stub -stdout=any tool
stub -exit=3 -stderr=oops tool ^publish
stub -once -stdout=first tool ^publish
exec tool publish
stdout first
! exec tool publish --tag next
exitcode 3
stderr oops
! stdout .
exec tool list
stdout any
called -count=2 tool ^publish
called tool '^publish --tag next$'
! called tool install
-- any --\nany\n-- oops --\noops\n-- first --\nfirst\n`,
      { dialect },
    ))

  test('a line of calls reads back as the same words', async () => {
    const args = ['', 'a b', "it's", '$HOME', '#1', '"q"', 'back\\slash', 'é', '%s', '-n']
    let line
    const hook = async (script) => {
      script.stub('tool')
      await script.exec('tool', args)
      line = script.read('calls')
    }
    await passes('env', { dialect }, { extensions: { ...NO_EXTENSIONS, hooks: [hook] } })
    let received
    const commands = new Map([['tool', (_, words) => (received = words)]])
    await passes(line, { dialect }, { extensions: { ...NO_EXTENSIONS, commands } })
    expect(received).toEqual(args)
  })

  test.for(['! exec tool other', "exec sh -c 'tool other; true'"])('an unexpected call fails: %s', async (call) => {
    const { errors, line, message, transcript } = await run(`stub tool ^a$\nexec tool a\n${call}\nexec echo later`, {
      dialect,
    })
    expect([errors.length, line]).toEqual([1, 3])
    expect(message).toBe(
      'no stub matches the call: tool other\npatterns left for tool:\n  ^a$\ncalls:\n  tool a\n  tool other',
    )
    expect(transcript).not.toContain('later')
  })

  test('a program with no stub cannot be asked about', async () => {
    const { message } = await run('stub pnpm\n! called npm', { dialect })
    expect(message).toMatch(/^npm has no stub/)
  })
})

describe.concurrent('a stub holds', () => {
  const real = 'chmod 755 real/tool\n'
  const section = '-- real/tool --\n#!/bin/sh\n: >"$WORK/ran"\n'

  test('after PATH has been changed', () =>
    passes(`${real}stub tool\nenv PATH=$WORK/real\nexec tool\nexec /bin/sh -c tool\n! exists ran\n${section}`))

  test('when a Node program puts another folder first, or leaves PATH out', () =>
    passes(`${real}stub tool\nexec node main.mjs\n! exists ran\ncalled -count=12 tool\n${section}-- main.mjs --
import { exec, execFile, execFileSync, execSync, spawn, spawnSync } from 'node:child_process'
for (const env of [{ ...process.env, PATH: process.cwd() + '/real:' + process.env.PATH }, {}]) {
  for (const start of [exec, spawn, execSync, spawnSync]) start('tool', { env })
  for (const start of [execFile, execFileSync]) start('tool', ['a'], { env })
}`))

  test('for a job that was started before it', () =>
    passes(`exec sh -c 'until [ -e go ]; do sleep 0.02; done; tool' &\nstub tool\nmkdir go\nwait\ncalled tool`))

  test('for calls that come at once, each of which gets its own answer', () =>
    passes(`stub -stdout=a tool ^a\nstub -stdout=b tool ^b
exec sh -c 'for i in $(seq 25); do tool a $i >>as & tool b $i >>bs & done; wait'
called -count=50 tool\ngrep -count=25 ^A$ as\ngrep -count=25 ^B$ bs\n-- a --\nA\n-- b --\nB`))

  test('for the tools that a stub itself needs', () =>
    passes('stub -stdout=a cat\nstub mkfifo\nstub sh\nexec cat x\ncmp stdout a\ncalled -count=1 cat\n-- a --\nA'))
})

test.concurrent('an answer keeps its bytes, however many', () =>
  passes('exec head -c 300000 /dev/urandom\ncp stdout big\nstub -stdout=big tool\nexec tool\ncmp stdout big'))

test.concurrent('a short answer keeps every byte too', () =>
  passes(`exec node -e 'fs.writeFileSync("all", Uint8Array.from(Array(256).keys()))'
stub -stdout=all -stderr=text tool\nexec tool\ncmp stdout all\ncmp stderr text\n-- text --\n-n %s \\n $HOME 1 2`))

test.concurrent('a call with a line break takes one line, and differs from one with a backslash', () =>
  passes(`stub tool\nexec sh call.sh\ncmp calls want
-- call.sh --\ntool 'a\nb' 'a\\nb'\n-- want --\ntool 'a'\\n'b' a\\nb\n`))

test.concurrent('the directory and the input of a call can be checked', () =>
  passes(`stub -stdin tool\ncd app\nstdin text\nexec tool\ncd ..\ncmp call-input app/text
called -dir=app tool\n! called -dir=. tool\n-- app/text --\nhello`))

test.concurrent('a caller that is killed while it waits does no harm', () =>
  passes(`stub -delay=1h tool\n! exec tool &\nkill\nwait\nstub tool\nexec tool`))

test.concurrent('a program that goes on after an unexpected call is stopped', async () => {
  const { verdict, errors } = await run("stub tool ^a$\nexec sh -c 'tool b; sleep 600'", { timeout: 600_000 })
  expect([verdict, errors.length]).toEqual(['fail', 1])
})

test.concurrent('a failed check lists what did arrive', async () => {
  const { message } = await run("stub tool\nexec tool 'a b'\nexec tool c\ncalled -count=3 tool")
  expect(message).toBe("found 2 calls of tool, expected 3\ncalls:\n  tool 'a b'\n  tool c")
})

test.for([
  ['stub bin/npm', /no folder/],
  ['stub -exit=256 npm', /0 to 255/],
  ['stub -exti=1 npm', /unknown flag -exti/],
  ['stub npm -exit=1', /must come before/],
  ['stub npm run build', /"build" is a word too many/],
  ['stub -once=1 npm', /takes no value/],
  ['stub -stdout npm', /needs a value/],
  ['stub -exit=1 -exit=2 npm', /twice/],
  ['stub npm (', /bad pattern/],
  ['! called -count=1 npm', /cannot be negated/],
  ['route get /a', /in capitals/],
  ['route GET a', /starts with "\/"/],
  ['route -status=99 GET /a', /200 to 599/],
  ['route -header=Name GET /a', /'Name: value'/],
  ['route -delay=5 GET /a', /such as 500ms/],
  ['route -drop -status=500 GET /a', /has no status/],
  ['fetch localhost:80', /not an http or https URL/],
  ['clock 2030-02-30T00:00:00Z', /not a time/],
  ['clock 2030-01-02T03:04:05', /not a time/],
  ['gitconfig name=Ada', /not the name of a Git setting/],
])('check and a run both refuse: %s', async ([text, reason]) => {
  const context = { root: '/', programs: new Set(), extensions: NO_EXTENSIONS }
  const [problem] = await format().check({ path: '/a.txtar', bytes: Buffer.from(text) }, context)
  expect(problem?.message).toMatch(reason)
  expect((await run(text)).errors).toMatchObject([{ kind: 'broken', message: problem.message }])
})

test.for([
  [(script) => script.called('tool', /^b/), /found no call of tool matching "\^b"/],
  [(script) => script.called('tool', { times: 2 }), /pattern, dir, count, not times/],
  [(script) => script.called('tool', ['b']), /takes an object/],
  [(script) => script.stub('tool', { stdout: {} }), /text or bytes/],
  [(script) => script.route('GET', '/', 'user.json'), /takes an object/],
])('a method obeys or refuses what it is given: %s', async ([call, reason]) => {
  const commands = new Map([['custom', call]])
  const { message } = await run('stub tool\nexec tool a\ncustom', {}, { extensions: { ...NO_EXTENSIONS, commands } })
  expect(message).toMatch(reason)
})
