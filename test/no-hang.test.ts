import os from 'node:os'
import { beforeAll, describe, expect, test } from 'vitest'
import { emulator, testFile } from '../packages/craftos/test/support.ts'
import { expectNothingLeft, uniqueSeconds } from './support/processes.ts'
import { Project } from './support/project.ts'

const nap = uniqueSeconds()
const sh = (body, headers = '# EXPECT_EXIT: 0') => `${headers}\n${body}\n`

describe('programs that would hang a runner', () => {
  let project, run
  beforeAll(async () => {
    project = Project.with(
      {
        txtar: { timeout: 60_000 },
        sh: { timeout: 60_000 },
        craftos: { executable: './craftos', include: '*.lua', timeout: 0, watchdog: 1000 },
      },
      {
        craftos: `#!/bin/sh\n[ "$1" = --version ] && exec '${emulator}' "$@"\ntrap '' INT TERM\nsleep ${nap} &\nkill -STOP $$\n`,
        'stopped.lua': testFile("t.test('a', function() end)"),
        'timeout.txtar': `# TIMEOUT: 1s\nexec true\nexec sh -c 'echo so far; sleep ${nap}'\nexec true\n`,
        'timeout-xfail.txtar': `# TIMEOUT: 300ms\n# XFAIL: slow\n! exec sleep ${nap}\n`,
        'deaf.txtar': `# TIMEOUT: 500ms\nexec sh -c 'trap "" TERM INT; sleep ${nap} & sleep ${nap}'\n`,
        'stopped.txtar': `# TIMEOUT: 500ms\nexec sh -c 'kill -STOP $$' ${nap}\n`,
        'deaf-job.txtar': `exec sh -c 'trap "" TERM INT; : >up; sleep ${nap}' &\nwaitfor file up\n`,
        'quick-failure.txtar': `exec sh -c 'trap "" TERM INT; : >up; sleep ${nap}' &\nwaitfor file up\nexec false\n`,
        'held-pipes.txtar': `exec sh -c 'sleep ${nap} & echo early'\nstdout early\n`,
        'terminal.txtar': `! exec sh -c 'read answer </dev/tty'\n`,
        'unread.txtar': `exec sh -c 'yes | head -c 5000000'\nstdin stdout\nexec true\n`,
        'fifo-cmp.txtar': 'exec mkfifo pipe\ncmp pipe want\n-- want --\n',
        'fifo-cp.txtar': 'exec mkfifo pipe\ncp want pipe\n-- want --\n',
        'device.txtar': 'grep x /dev/zero\n',
        'backtrack.txtar': `exec echo ${'a'.repeat(5000)}!\n! stdout '^(a+)+$'\n! stdout '^(a|aa)*(a*)*b'\n`,
        'wildcards.txtar': `exec echo ${'a'.repeat(5000)}\n! match stdout want\n-- want --\n${'[..]a'.repeat(50)}b\n`,
        'yes.txtar': `exec yes ${nap}\n`,
        'yes.sh': sh(`yes ${nap} >&2`),
        'loop.sh': sh(`echo so far\ntrap '' TERM INT\nwhile :; do sleep ${nap}; done`, '# XFAIL: no\n# TIMEOUT: 1s'),
        'stopped.sh': sh('kill -STOP $$', '# EXPECT_EXIT: 0\n# TIMEOUT: 500ms'),
        'held-pipes.sh': sh(`sleep ${nap} &\necho early`, '# EXPECT_OUTPUT: early\n# TIMEOUT: 900ms'),
        'quick-failure.sh': sh(`trap '' TERM INT\nsleep ${nap} &\nexit 3`),
        'terminal.sh': sh('(read answer </dev/tty) || cat', '# EXPECT_OUTPUT:'),
      },
    )
    run = await project.run()
  })

  test('a timeout names its line, shows the output so far, and comes promptly', () => {
    const { verdict, line, message, duration } = run.case('timeout.txtar')
    expect({ verdict, line }).toEqual({ verdict: 'timeout', line: 3 })
    expect(message).toMatch(/timed out after 1s[^]*\[stdout\]\nso far/)
    expect(duration).toBeLessThan(10_000)
    expect(run.case('loop.sh')).toMatchObject({ status: 'failed', line: 2, message: expect.stringContaining('so far') })
  })

  test.for(['timeout-xfail.txtar', 'deaf.txtar', 'stopped.txtar', 'loop.sh', 'stopped.sh'])('%s times out', (file) => {
    expect(run.case(file)).toMatchObject({ status: 'failed', verdict: 'timeout' })
  })

  test('an emulator that stops itself meets the watchdog', () => {
    expect(run.files['stopped.lua']).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('watchdog: the emulator was killed after 4s while starting'),
    })
  })

  test.for([
    'deaf-job.txtar',
    'held-pipes.txtar',
    'terminal.txtar',
    'unread.txtar',
    'backtrack.txtar',
    'wildcards.txtar',
    'held-pipes.sh',
    'terminal.sh',
  ])('%s passes', (file) => {
    expect(run.case(file)).toMatchObject({ status: 'passed', message: '' })
  })

  test.for([
    ['quick-failure.txtar', 'false exited with status 1'],
    ['quick-failure.sh', 'status 3'],
    ['fifo-cmp.txtar', 'is a FIFO'],
    ['fifo-cp.txtar', 'pipe'],
    ['device.txtar', 'is a device'],
    ['yes.txtar', 'more than the limit of 128 MiB to stdout'],
    ['yes.sh', 'more than the limit of 128 MiB to stderr'],
  ])('%s fails without waiting for its limit', ([file, reason]) => {
    expect(run.case(file)).toMatchObject({ verdict: 'fail', message: expect.stringContaining(reason) })
    expect(run.case(file).message.length).toBeLessThan(20_000)
  })

  test('nothing is left', () => expectNothingLeft(project, nap))
})

describe('emulators and Lua that would hang a runner, or pass for nothing', () => {
  /** Misbehaves as the Lua file says. Each emulator has a child that keeps its pipes open. */
  const craftos = `#!/bin/sh
[ "$1" = --version ] && exec '${emulator}' "$@"
trap '' INT TERM HUP
sleep ${nap} &
case $(cat ../link/job.lua) in
  *unstartable.lua*) echo 'no libSDL2' >&2; exit 127 ;;
  *dies.lua*) (until [ -e computer/0/now ]; do sleep 0.1; done; kill -KILL $$) & ;;
  *flood.lua*) exec yes '{"type":"print","text":"${'y'.repeat(8000)}"}' >../link/records ;;
  *endless-line.lua*) yes ${'y'.repeat(8000)} | tr -d '\\n' >../link/records ;;
esac
exec '${emulator}' "$@"\n`
  const lua = (body, seconds) => testFile(body).replace('...', `'--timeout', ${seconds}`)
  const one = testFile("t.test('a', function() end)")
  const waits = `t.test('waits', function()
  fs.open('/now', 'w').close()
  while true do os.pullEventRaw() end
end)`
  let project, run
  beforeAll(async () => {
    project = Project.with(
      { craftos: { executable: './craftos', include: '*.lua', timeout: 0, watchdog: 60_000 } },
      {
        craftos,
        ...Object.fromEntries(['unstartable', 'flood', 'endless-line'].map((name) => [`${name}.lua`, one])),
        'dies.lua': testFile(`${waits}\nt.test('after', function() end)`),
        'limits.lua': lua(
          `t.test('reads', function() (read or os.pullEvent)() end)
t.test('prints', function() print(('y\\n'):rep(100)) while true do print(('y'):rep(2000)) end end)`,
          0.3,
        ),
        'no-case.lua': testFile("if false then t.test('a', function() end) end"),
        'no-run.lua': one.replace('t.run()', ''),
        'no-case_spec.lua': "describe('a', function() end)",
      },
    )
    run = await project.run()
  })

  test.for([
    ['unstartable.lua', 'the emulator exited with status 127 while starting\nno libSDL2'],
    ['flood.lua', 'more than the limit of 128 MiB'],
    ['endless-line.lua', 'more than the limit of 128 MiB'],
    ['no-case.lua', 'the file registers no case'],
    ['no-run.lua', 'the file ended without running a case'],
    ['no-case_spec.lua', 'the file ended without running a case'],
  ])('%s fails as a whole', ([file, reason]) => {
    expect(run.files[file]).toMatchObject({ status: 'failed', message: expect.stringContaining(reason), cases: [] })
    expect(run.files[file].message.length).toBeLessThan(20_000)
  })

  test('an emulator that dies fails its case, and no other', () => {
    expect(run.case('dies.lua', 'waits')).toMatchObject({
      verdict: 'fail',
      line: 2,
      message: expect.stringMatching(/the emulator .*SIGKILL in the case "waits"/),
    })
    expect(run.case('dies.lua', 'after').status).toBe('passed')
  })

  test.for(['reads', 'prints'])('a case that %s for ever times out, with a short report', (name) => {
    expect(run.case('limits.lua', name)).toMatchObject({ status: 'failed', verdict: 'timeout' })
    expect(run.case('limits.lua', name).message.length).toBeLessThan(20_000)
  })

  test('nothing is left', () => expectNothingLeft(project, nap))
})

test('a timeout is reported promptly, though the script keeps every core busy', async () => {
  const spin = `sh -c 'trap "" INT TERM; while :; do :; done' ${nap} &\n`
  const jobs = 3 * os.availableParallelism()
  const project = Project.with(
    {},
    {
      'busy.txtar': `# TIMEOUT: 1s\n${`exec ${spin}`.repeat(jobs)}wait\n`,
      'busy.sh': sh(`${spin.repeat(jobs)}wait`, '# EXPECT_EXIT: 0\n# TIMEOUT: 1s'),
    },
  )
  // Linux shares the processors out by session. In this suite's own, the worker would get next to none beside those jobs.
  const run = await project.run(['--no-file-parallelism'], { detached: true })
  for (const file of ['busy.txtar', 'busy.sh']) {
    expect(run.case(file).verdict).toBe('timeout')
    // Each is slowed by the other, and by the rest of this suite.
    expect(run.case(file).duration, file).toBeLessThan(12_000)
  }
  await expectNothingLeft(project, nap)
})

describe('user code that never returns', () => {
  const setup = `export default {
    setup: (script) => script.file.includes('hook') ? new Promise(() => {}) : undefined,
    commands: {
      pend: () => new Promise(() => {}),
      spin: () => { for (;;); },
      'spin-later': async (script) => { await script.spawn('sleep', ['${nap}']); for (;;) await 0 },
      'bad-cleanup': (script) => script.defer(() => new Promise(() => {})),
    },
    conditions: { pend: () => new Promise(() => {}) },
  }`
  const script = (line) => `# TIMEOUT: 400ms\n${line}\n`

  test('times out at its line', async () => {
    const files = {
      'pend.txtar': script('! pend'),
      'spin.txtar': script('! spin'),
      'condition.txtar': script('[pend] exec true'),
      'cleanup.txtar': script('bad-cleanup'),
      'hook.txtar': script('exec true'),
      'hook.sh': sh('true', '# EXPECT_EXIT: 0\n# TIMEOUT: 400ms'),
    }
    const run = await Project.with(
      { setup: 'setup.js' },
      { 'setup.js': setup, 'ok.txtar': 'exec true', ...files },
      { maxWorkers: 2 },
    ).run()
    for (const file of Object.keys(files)) {
      expect(run.case(file), file).toMatchObject({ verdict: 'timeout', line: file === 'hook.txtar' ? 0 : 2 })
    }
    expect(run.case('ok.txtar').status).toBe('passed')
  })

  test('ends its worker if it cannot be interrupted', async () => {
    const project = Project.with({ setup: 'setup.js' }, { 'setup.js': setup, 'later.txtar': script('spin-later') })
    const run = await project.run()
    expect(run.exitCode).toBe(1)
    expect(run.output).toContain('later.txtar:2: spin-later timed out in a loop that never yields')
    await expectNothingLeft(project, nap)
  })
})
