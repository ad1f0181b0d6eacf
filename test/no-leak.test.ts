import fs from 'node:fs'
import { execa } from 'execa'
import { describe, expect, onTestFailed, onTestFinished, test } from 'vitest'
import { testFile } from '../packages/craftos/test/support.ts'
import { expectNothingLeft, leftovers, processesWith, uniqueSeconds, until, workerOf } from './support/processes.ts'
import { configFor, Project } from './support/project.ts'
import { leakyProject, MODE, stuckScripts, untilStuck } from './support/stuck.ts'
import { watch } from './support/watching.ts'

const isLinux = process.platform === 'linux'

test('nothing outlives a pass, a failure or a timeout, and nothing else is touched', async () => {
  const nap = uniqueSeconds()
  const hide = `exec sleep ${nap} &\ndaemon ${nap}\nexec sh -c '(env -i sleep ${nap} >/dev/null 2>&1 &)'\n`
  const project = leakyProject(nap, {
    'pass.txtar':
      hide + (isLinux ? `daemon ${nap} bare\nexec sh -c 'cd /; env -i setsid sleep ${nap} &' &\nsleep 200ms\n` : ''),
    'fail.txtar': `${hide}exec false\n`,
    'timeout.txtar': `# TIMEOUT: 3s\n${hide}wait\n`,
    'pass.sh': `# EXPECT_EXIT: 0\ndaemon ${nap}\n(env -i sleep ${nap} >/dev/null 2>&1 &)\n`,
    'fail.sh': `# EXPECT_EXIT: 0\n(env -i sleep ${nap} >/dev/null 2>&1 &)\nfalse\n`,
    'timeout.sh': `# EXPECT_EXIT: 0\n# TIMEOUT: 1s\nenv -i sleep ${nap} &\nwait\n`,
    'tests/pass.lua': testFile("t.test('a', function() fs.open('/a/b', 'w').close() end)"),
    'tests/fail.lua': testFile("t.test('a', error)"),
    'tests/timeout.lua': testFile("t.test('a', function() sleep(300) end)").replace('...', "'--timeout', 0.1"),
    'locked.txtar':
      'mkdir a/b\nsymlink a/out -> $PROJECT_ROOT/precious\nchmod 500 a/b\nchmod 000 a\nchmod 500 $HOME\nchmod 500 .\n',
    'link.txtar':
      'symlink out -> $PROJECT_ROOT/precious\nrm out/\nexec sh -c \'rm -r "$HOME"; ln -s "$0" "$HOME"\' $PROJECT_ROOT/precious\n',
    'link.sh': `# EXPECT_EXIT: 0\nln -s "$PWD/precious" "$TEST_TMPDIR/out" && rmdir "$HOME" && ln -s "$PWD/precious" "$HOME"\n`,
    'precious/file': 'kept',
    'visited.txtar': `exec sh -c 'echo $WORK >$0.tmp; mv $0.tmp $0' $PROJECT_ROOT/where\nexec true\nwaitfor file $PROJECT_ROOT/visiting\n`,
  })
  fs.chmodSync(project.path('precious'), 0o555)
  const running = project.run()
  await until(() => project.exists('where'))
  const work = project.read('where').trim()
  const visitorNap = uniqueSeconds()
  const visitor = execa('sleep', [visitorNap], { cwd: work, env: { PWD: work, OLDPWD: work }, reject: false })
  onTestFinished(() => void visitor.kill())
  project.write({ visiting: '' })
  const run = await running

  expect(
    Object.entries(run.statuses)
      .filter(([, status]) => status !== 'passed')
      .sort(),
  ).toEqual([
    ['fail.sh', 'failed'],
    ['fail.txtar', 'failed'],
    ['tests/fail.lua', 'failed'],
    ['tests/timeout.lua', 'failed'],
    ['timeout.sh', 'failed'],
    ['timeout.txtar', 'failed'],
  ])
  expect(run.case('tests/pass.lua').status).toBe('passed')
  await expectNothingLeft(project, nap)
  expect(processesWith(visitorNap)).toHaveLength(1)
  expect(project.read('precious/file')).toBe('kept')
  expect(fs.statSync(project.path('precious')).mode & 0o777).toBe(0o555)
})

test('a daemon dies with its own case, not with the run', async () => {
  const nap = uniqueSeconds()
  const once = `daemon ${nap}\nexec sh -c 'test $(ps -A -o state= -o args= | grep -v ^Z | grep -c "[/]bin/sleep ${nap}") = 1'\n`
  const run = await leakyProject(nap, { 'a.txtar': once, 'b.txtar': once }).run(['--no-file-parallelism'])
  expect(run.statuses, run.output).toEqual({ 'a.txtar': 'passed', 'b.txtar': 'passed' })
})

test.for([
  ['Ctrl-C', (vitest) => process.kill(-vitest, 'SIGINT')],
  ['SIGTERM to Vitest', (vitest) => process.kill(vitest, 'SIGTERM')],
  ['SIGKILL to Vitest', (vitest) => process.kill(vitest, 'SIGKILL')],
  ['SIGKILL to the worker', (vitest) => process.kill(workerOf(vitest), 'SIGKILL')],
  ['SIGKILL to both', (vitest) => process.kill(-vitest, 'SIGKILL')],
  [
    'SIGKILL to both when their temporary files are gone',
    (vitest, project) => {
      for (const name of leftovers(project)) fs.renameSync(`${project.tmp}/${name}`, `${project.tmp}/../${name}`)
      process.kill(-vitest, 'SIGKILL')
    },
  ],
])('nothing outlives %s', async ([, interrupt]) => {
  const nap = uniqueSeconds()
  const project = leakyProject(nap, stuckScripts(nap))
  const vitest = project.vitest(['run', '--maxWorkers=3'], { detached: true })
  await untilStuck(project)
  expect(leftovers(project)).not.toEqual([])
  interrupt(vitest.pid, project)
  expect((await vitest).exitCode).not.toBe(0)
  await expectNothingLeft(project, nap)
})

test("nothing outlives SIGKILL to Vitest while the user's code loops, with no time limit", async () => {
  const nap = uniqueSeconds()
  const setup = `export default { commands: { async spin(script) {
    await script.spawn('sleep', ['${nap}'])
    script.write(script.expand('$PROJECT_ROOT/up'), '')
    for (;;);
  } } }`
  const project = Project.with({ setup: 'setup.js', txtar: { timeout: 0 } }, { 'setup.js': setup, 'a.txtar': 'spin\n' })
  const vitest = project.vitest(['run'])
  await until(() => project.exists('up'))
  const worker = workerOf(vitest.pid)
  onTestFailed(() => void process.kill(worker, 'SIGKILL'))
  process.kill(vitest.pid, 'SIGKILL')
  await expectNothingLeft(project, nap)
})

test('a script whose worker dies is reported as failed', async () => {
  const project = Project.with({}, { 'a.txtar': `mkdir $PROJECT_ROOT/up\nexec sleep ${uniqueSeconds()}\n` })
  const vitest = project.vitest(['run', '--reporter=json', '--outputFile=report.json'])
  await until(() => project.exists('up'))
  process.kill(workerOf(vitest.pid), 'SIGKILL')
  expect((await vitest).exitCode).toBe(1)
  const { success, testResults } = JSON.parse(project.read('report.json'))
  expect(success).toBe(false)
  expect(testResults[0].assertionResults).toMatchObject([
    {
      status: 'failed',
      failureMessages: [expect.stringContaining('the process that ran this script was killed by SIGKILL')],
    },
  ])
})

test('--bail stops the scripts that are running', async () => {
  const nap = uniqueSeconds()
  // Vitest takes the largest file first.
  const fails = `${'#\n'.repeat(500)}waitfor file $PROJECT_ROOT/go\nexec false\n`
  const project = leakyProject(nap, { ...stuckScripts(nap), 'fails.txtar': fails })
  const running = project.run(['--bail=1', '--maxWorkers=4'])
  await untilStuck(project)
  project.write({ go: '' })
  const run = await running
  expect(run.exitCode).toBe(1)
  expect(run.case('fails.txtar').status).toBe('failed')
  expect(
    Object.values(run.files).flatMap(({ cases }) =>
      cases.filter(({ status }) => status !== 'skipped' && status !== 'pending'),
    ),
  ).toHaveLength(1)
  await expectNothingLeft(project, nap)
})

test('--bail does not wait for a slow script that comes before the failure', async () => {
  const nap = uniqueSeconds()
  const project = Project.with(
    { txtar: { timeout: 0 } },
    {
      'slow.txtar': `${'#\n'.repeat(500)}exec sleep ${nap}\n`,
      'fails.txtar': 'exec false\n',
    },
  )
  const run = await project.run(['--bail=1', '--maxWorkers=2'])
  expect(run.exitCode).toBe(1)
  expect(run.case('fails.txtar').status).toBe('failed')
  await expectNothingLeft(project, nap)
})

describe('in watch mode', () => {
  const passed = { 'stuck.txtar': 'passed', 'stuck.sh': 'passed', 'tests/stuck.lua': 'passed' }
  const [calm, stuck] = ['calm', 'stuck'].map((mode) => ({ [MODE]: mode, trigger: mode }))

  async function start() {
    const nap = uniqueSeconds()
    // One save reruns them all, so they are sure to be in the same run.
    const project = leakyProject(nap, { ...stuckScripts(nap), ...calm }, { forceRerunTriggers: ['**/trigger'] })
    const { first, next, vitest } = await watch(project, ['--maxWorkers=3'], { detached: true })
    expect(first).toEqual(passed)
    const getStuck = () => (project.write(stuck), untilStuck(project))
    return { project, next, vitest, getStuck, expectClean: () => expectNothingLeft(project, nap), nap }
  }

  test('nothing outlives a rerun that ends, is cancelled or is overtaken by a save of a script or the config', async () => {
    const { project, next, vitest, getStuck, expectClean, nap } = await start()
    expect(await next(calm)).toEqual(passed)
    await expectClean()

    await getStuck()
    expect(Object.values(await next(() => vitest.kill('SIGUSR2')))).toEqual(Array(3).fill('skipped'))
    await expectClean()
    expect(await next(calm)).toEqual(passed)

    // Vitest lets a run end before it starts the next.
    const slow = async (mark) => {
      const lines = ['# TIMEOUT: 1s', `mkdir $PROJECT_ROOT/node_modules/${mark}`, '[!unix] stop', `exec sleep ${nap}`]
      project.write({ 'stuck.txtar': lines.join('\n') })
      await until(() => project.exists(`node_modules/${mark}`))
    }
    await slow('one')
    expect(await next({ 'stuck.txtar': 'exec true\n' })).toEqual({ 'stuck.txtar': 'failed' })
    expect(await next()).toEqual({ 'stuck.txtar': 'passed' })
    await expectClean()

    await slow('two')
    const config = configFor({ sh: false, conditions: { unix: false } })
    expect(await next({ 'vitest.config.js': config })).toEqual({ 'stuck.txtar': 'failed' })
    expect(await next()).toEqual({ 'stuck.txtar': 'passed' })
    await expectClean()
  })

  test.for([
    ['Ctrl-C', (vitest) => process.kill(-vitest, 'SIGINT')],
    ['SIGKILL', (vitest) => process.kill(vitest, 'SIGKILL')],
  ])('nothing outlives %s during a rerun', async ([, interrupt]) => {
    const { vitest, getStuck, expectClean } = await start()
    await getStuck()
    interrupt(vitest.pid)
    await vitest
    await expectClean()
  })
})

test('keepWork keeps the directory and says where, but no process', async () => {
  const nap = uniqueSeconds()
  const project = Project.with({ keepWork: true }, { 'a.txtar': `exec sleep ${nap} &\n-- note --\nhello\n` })
  const run = await project.run()
  const { keptAt } = run.case('a.txtar')
  expect(run.output).toContain(keptAt)
  expect(fs.readFileSync(`${keptAt}/note`, 'utf8')).toBe('hello\n')
  expect(processesWith(nap)).toEqual([])
})
