import { createHash } from 'node:crypto'
import fs from 'node:fs'
import os from 'node:os'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { modules } from '../../../test/support/install.ts'
import { cleanEnvironment, Project } from '../../../test/support/project.ts'
import { Scope } from '../src/scope.ts'

const shell = (text) => ({ file: '/bin/sh', args: ['-c', text], cwd: '/', env: { PATH: process.env.PATH } })

function openScope(timeout) {
  const scope = new Scope({ timeout })
  onTestFinished(() => scope.close())
  return scope
}

test('programs that slow one another down do not time out, but one that spins or hangs beside them does', async () => {
  // Each of these needs a second of a core, so together they take three.
  const computing = Array.from({ length: 3 * os.availableParallelism() }, () => openScope(2000))
  const [spinning, hanging] = [openScope(500), openScope(500)]
  const verdictOf = (scope, text) =>
    scope.race(scope.start(shell(text)).done).then(
      () => scope.close().then(() => 'ended'),
      (error) => scope.close().then(() => error.kind),
    )
  const hung = verdictOf(hanging, 'sleep 60')
  const spun = verdictOf(spinning, 'while :; do :; done')
  const computed = computing.map((scope) => verdictOf(scope, 'ulimit -t 1; while :; do :; done'))
  expect(await Promise.race([hung, ...computed])).toBe('timeout')
  expect([await spun, await Promise.all(computed)]).toEqual(['timeout', computing.map(() => 'ended')])
}, 120_000)

test('long output is whole, and is not held in memory', async () => {
  const scope = openScope(0)
  const before = process.memoryUsage().arrayBuffers
  const jobs = Array.from({ length: 12 }, () => scope.start(shell('yes 0123456789abcdefg | head -c 27000000')))
  await Promise.all(jobs.map((job) => job.done))
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(160e6)
  const digest = (bytes) => createHash('sha1').update(bytes).digest('hex')
  expect(digest(jobs[0].stdout.bytes())).toBe(digest(Buffer.alloc(27e6, '0123456789abcdefg\n')))
}, 60_000)

test("a script does not hold its last program's long output in memory, and can still check it", async () => {
  const setup = `import v8 from 'node:v8'
import vm from 'node:vm'
v8.setFlagsFromString('--expose-gc')
const collect = vm.runInNewContext('gc')
function held(script) {
  // The first call only starts to free the buffers.
  collect()
  collect()
  if (process.memoryUsage().arrayBuffers > 30e6) script.fail('it is in memory')
}
export default { commands: { held } }`
  const script = "exec sh -c 'yes 0123456789 | head -c 44000000; echo end'\nheld\nstdout '^end$'\n"
  const run = await Project.with({ setup: 'setup.js' }, { 'setup.js': setup, 'long.txtar': script }).run()
  expect(run.statuses, run.output).toEqual({ 'long.txtar': 'passed' })
}, 60_000)

test('long output is whole when it cannot be written to disk', async () => {
  const scope = openScope(0)
  fs.rmdirSync(scope.directory)
  const job = scope.start(shell('head -c 3000000 /dev/zero'))
  await job.done
  expect(job.stdout.bytes().equals(Buffer.alloc(3e6))).toBe(true)
})

test('with few files open at a time, good scripts pass, and one that needs too many says so', async () => {
  const jobs = (count) => 'exec sleep 60 &\n'.repeat(count)
  const good = Array.from({ length: 24 }, (_, index) => [`good${index}.txtar`, `${jobs(7)}exec sleep 0.3\n`])
  const project = Project.with({}, { ...Object.fromEntries(good), 'greedy.txtar': `# XFAIL: no\n${jobs(200)}` })
  const vitest = [process.execPath, `${modules}/vitest/vitest.mjs`, 'run']
  const options = { cwd: project.root, env: cleanEnvironment(), extendEnv: false, all: true, reject: false }
  const limited = (filter) => execa('sh', ['-c', 'ulimit -n 256; exec "$@"', 'sh', ...vitest, filter], options)
  const [passing, greedy] = await Promise.all([limited('good'), limited('greedy')])
  expect(passing.exitCode, passing.all).toBe(0)
  expect([greedy.exitCode, greedy.all]).toEqual([1, expect.stringContaining('allows no more open files')])
}, 120_000)
