import { once } from 'node:events'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { runCase } from '../src/case/run-case.ts'
import { Job } from '../src/process/job.ts'
import { Scope } from '../src/scope.ts'
import { Deadline, settlesWithin } from '../src/time/deadline.ts'

const shell = (text, env = {}) => ({
  file: '/bin/sh',
  args: ['-c', text],
  cwd: '/',
  env: { PATH: process.env.PATH, ...env },
})

test("a job works over Node's own pipes", async () => {
  const job = new Job(
    shell('cat; (sleep 0.1; echo late >&2) & exit 3'),
    { input: Buffer.from('in') },
    { pipes: undefined },
  )
  expect(await job.done).toEqual({ code: 3 })
  expect([String(job.stdout.bytes()), String(job.stderr.bytes())]).toEqual(['in', 'late\n'])
})

test('output is whole, whether it fits a pipe or not, and can be read while the program runs', async () => {
  const scope = new Scope({ timeout: 0 })
  onTestFinished(() => scope.close())
  for (const size of [0, 1, 4096, 16_384, 300_000, 65_536, 1]) {
    const job = scope.start(shell(`yes | head -c ${size}; (sleep 0.01; echo late >&2) &`))
    await job.done
    expect([String(job.stdout.bytes()), String(job.stderr.bytes())]).toEqual([''.padEnd(size, 'y\n'), 'late\n'])
    if (size > 0) continue
    const running = scope.start(shell('echo so far; sleep 60'))
    await expect.poll(() => String(running.stdout.bytes()), { interval: 1, timeout: 30_000 }).toBe('so far\n')
  }
})

test.for([
  ['programs', (scope) => scope.start({ ...shell(''), file: '/usr/bin/true', args: [] }).done],
  ['cases that start none', (scope) => runCase({ file: 'a', timeout: 0 }, {}, scope.signal, async () => {})],
])('a stream of quick %s does not keep timers and other scripts waiting', async ([, step]) => {
  const scope = new Scope({ timeout: 0 })
  onTestFinished(() => scope.close())
  const lanes = 64
  let [steps, hasTurned] = [0, false]
  const lane = async () => {
    while (!hasTurned && steps < 10 * lanes) {
      await step(scope)
      if (++steps === 1) setImmediate(() => (hasTurned = true))
    }
  }
  await Promise.all(Array.from({ length: lanes }, lane))
  expect(steps).toBeLessThanOrEqual(3 * lanes)
})

test.runIf(process.platform === 'linux')('descriptors do not pile up, whatever becomes of a job', async () => {
  const round = async () => {
    const scope = new Scope({ timeout: 0 })
    scope.start(shell('sleep 60 & sleep 60'), { input: Buffer.alloc(1e6) })
    scope.start(shell('nul\0'))
    scope.start({ ...shell('true'), cwd: '/no/such/folder' })
    await scope.start(shell('echo hi')).done
    await scope.close()
    await sleep(10)
    return fs.readdirSync('/proc/self/fd').length
  }
  const first = await round()
  for (let count = 0; count < 10; count++) await round()
  await expect.poll(() => fs.readdirSync('/proc/self/fd').length).toBeLessThanOrEqual(first)
})

test('a deadline does not count what it excludes, and a very long one does not fire at once', async () => {
  let expired = 0
  const long = new Deadline(2 ** 40, () => (expired += 10))
  const short = new Deadline(200, () => expired++)
  await short.excluding(() => sleep(300))
  expect(expired).toBe(0)
  await expect.poll(() => expired).toBe(1)
  long.stop()
})

test('what arrived while this process was held up counts as in time', async () => {
  const { port1, port2 } = new MessageChannel()
  onTestFinished(() => port1.close())
  // From here, the loop's next stop is its timers.
  await new Promise(setImmediate)
  const settled = settlesWithin(5, once(port1, 'message'))
  port2.postMessage('in time')
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20)
  expect(await settled).toBe(true)
})
