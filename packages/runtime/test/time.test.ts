import { describe, expect, test } from 'vitest'
import { Deadline } from '../src/time/deadline.ts'
import { readCpuQuota } from '../src/time/machine.ts'
import { evenShare, measuredShare, slowestPace } from '../src/time/pace.ts'
import { Scheduler } from '../src/time/scheduler.ts'

function manualClock() {
  const timers = new Set()
  const clock = {
    time: 0,
    timers,
    now: () => clock.time,
    after(ms, callback) {
      const timer = { due: clock.time + ms, callback }
      timers.add(timer)
      return () => timers.delete(timer)
    },
    async advance(ms) {
      const end = clock.time + ms
      for (;;) {
        await new Promise(setImmediate)
        const [next] = [...timers].sort((a, b) => a.due - b.due)
        if (!next || next.due > end) break
        timers.delete(next)
        clock.time = Math.max(clock.time, next.due)
        next.callback()
      }
      clock.time = end
    },
  }
  return clock
}

describe('a deadline', () => {
  function start(limit, pace, clock = manualClock()) {
    const expiries = []
    return { clock, expiries, deadline: new Deadline(limit, () => expiries.push(clock.time), { clock, pace }) }
  }

  test.each([
    ['without a pace', undefined, 10_000],
    ['at full pace', () => 1, 10_000],
    ['at a quarter of it', () => 0.25, 40_000],
  ])('expires once, %s', async (_, pace, time) => {
    const { clock, expiries } = start(10_000, pace)
    await clock.advance(100_000)
    expect(expiries).toEqual([time])
  })

  test('keeps the time that was withheld, and runs at full pace again afterwards', async () => {
    const { clock, expiries } = start(10_000, () => (clock.time <= 20_000 ? 0.125 : 1))
    await clock.advance(100_000)
    expect(expiries).toEqual([27_500])
  })

  test('does not count what it excludes, or what another one monopolizes', async () => {
    const { clock, expiries, deadline } = start(1000)
    const other = start(1000, undefined, clock)
    other.deadline.monopolize(() => (clock.time += 700))
    await deadline.excluding(() => clock.advance(5000))
    await clock.advance(5000)
    expect([other.expiries, expiries]).toEqual([[1000], [6700]])
  })

  test('expires on a check when its timer has had no turn, but reads the pace first', () => {
    const { clock, expiries, deadline } = start(1000, () => 0.5)
    for (clock.time of [1500, 1999, 2000, 3000]) deadline.check()
    expect(expiries).toEqual([2000])
  })

  test('stays stopped if it is stopped while it excludes, and never starts with a limit of 0', async () => {
    const { clock, deadline } = start(1000)
    start(0, undefined, clock)
    await deadline.excluding(async () => deadline.stop())
    expect(clock.timers.size).toBe(0)
  })
})

describe('the pace', () => {
  const thread = (id, ran, waited) => ({ id, ran, waited })

  test('is full for a script that waits, and for one that only its own jobs slow down', () => {
    expect(measuredShare([], [thread('a', 1, 9)])).toBe(1)
    const jobs = [...'abcd'].map((id) => thread(id, 1, 1))
    expect(measuredShare(jobs, [])).toBe(1)
  })

  test('is the share of a core that the script has had since the last reading', () => {
    expect(measuredShare([thread('a', 110, 30)], [thread('a', 100, 0)])).toBe(0.25)
    expect(measuredShare([thread('a', 100, 0)], [thread('a', 100, 0)])).toBe(0)
  })

  test('is an even share where the system keeps no figures', () => {
    const all = Array.from({ length: 12 }, (_, index) => ({ isRunning: index < 8 }))
    expect([all.slice(0, 1), all.slice(0, 6), all.slice(8)].map((own) => evenShare(own, all, 2))).toEqual([0.25, 1, 1])
  })

  test("is at least a fifth under other people's load, and lower only for a known reason", () => {
    expect([slowestPace(1, Infinity, 0), slowestPace(1, 4, -5)]).toEqual([0.2, 0.2])
    expect([slowestPace(4, Infinity, 0), slowestPace(1, 0.25, 0)]).toEqual([0.05, 0.05])
    expect(slowestPace(1, Infinity, 19)).toBeLessThan(0.015)
  })
})

test.each([
  ['none', { '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': 'max 100000\n' }, Infinity],
  ['no control groups', {}, Infinity],
  ['version 2', { '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': '150000 100000\n' }, 1.5],
  ['a group above', { '/proc/self/cgroup': '0::/a/b\n', '/sys/fs/cgroup/a/cpu.max': '50000 100000\n' }, 0.5],
  [
    'version 1, in a container',
    {
      '/proc/self/cgroup': '3:cpuset:/docker/x\n2:cpu,cpuacct:/docker/x\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '200000\n',
      '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
    },
    2,
  ],
])('the CPU quota: %s', (_, files, cores) => {
  expect(readCpuQuota((file) => files[file] ?? '')).toBe(cores)
})

describe('the scheduler', () => {
  /** Runs 80 tasks of `ms` each on two cores. Gives the most that ran at once, their order, and when the last ended. */
  async function simulate({ ms = 500, fixed, ...load }) {
    const clock = manualClock()
    const seen = { running: 0, most: 0, order: [], end: 0 }
    const scheduler = new Scheduler(fixed, { clock, load: { cores: 2, openFiles: Infinity, ...load } })
    for (let index = 0; index < 80; index++) {
      const task = async () => {
        seen.order.push(index)
        seen.most = Math.max(seen.most, ++seen.running)
        await new Promise((resolve) => clock.after(ms, resolve))
        seen.running--
        seen.end = clock.time
      }
      void scheduler.run(task)
    }
    await clock.advance(100_000)
    expect([seen.order.length, clock.timers.size]).toEqual([80, 0])
    return seen
  }
  const waiting = { idleCores: () => 2, demand: () => 0 }
  const computing = { idleCores: () => 0, demand: () => 2 }

  test('overlaps scripts that wait, also when somebody else keeps the machine busy', async () => {
    const [quiet, busy] = [await simulate(waiting), await simulate({ ...waiting, idleCores: () => 0 })]
    expect([quiet.most, busy.most]).toEqual([48, 48])
    expect(quiet.end).toBeLessThan(1300)
    expect(busy.end).toBeLessThan(1600)
  })

  test('gives scripts that compute a core each, and lets in one more if they are brief', async () => {
    expect((await simulate(computing)).most).toBe(2)
    expect((await simulate({ ...computing, ms: 20 })).most).toBe(3)
  })

  test('does not take the idle cores of its first moments for room', async () => {
    let looks = 0
    expect((await simulate({ ...computing, idleCores: () => (++looks < 6 ? 1 : 0) })).most).toBe(2)
  })

  test('keeps to a fixed limit, and to the order given', async () => {
    const { most, order } = await simulate({ ...waiting, fixed: 3 })
    expect([most, order.slice(0, 6)]).toEqual([3, [0, 1, 2, 3, 4, 5]])
  })

  test('runs fewer at once when few files may be open, but always one', async () => {
    expect((await simulate({ ...waiting, cores: 16, openFiles: 256 })).most).toBe(6)
    expect((await simulate({ ...waiting, fixed: 50, openFiles: 64 })).most).toBe(1)
  })
})
