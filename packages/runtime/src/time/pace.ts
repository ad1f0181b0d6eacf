import os from 'node:os'
import { performance } from 'node:perf_hooks'
import { setImmediate } from 'node:timers'
import { descendantsOf } from '../platform/descendants.ts'
import { platform, type ProcessSummary } from '../platform/index.ts'
import { cpuQuota, type RunnableThread, runnableThreads, usableCores } from './machine.ts'

// A script's time limit does not count the time for which the script was ready to work but had no processor. So a script
// that waits is timed by the wall clock, and one that computes is timed by the share of a core that it gets. If it runs
// several jobs, their shares are added up.

/** Other people's load slows a clock by this factor at most, so that a script that spins still ends on a busy machine. */
const MOST_SLOWDOWN = 5
/** Each step of `nice` gives a process this many times less of a contested processor. */
const NICE_STEP = 1.25

/** A program that has written this much may have had to wait for it to be read. */
const PIPE_CAPACITY = 64 * 1024

interface Watched {
  /** The ids of its jobs. */
  pids: Iterable<number>
  jobs: Iterable<Record<'stdout' | 'stderr', { length: number }> & { pid?: number | undefined; ending?: unknown }>
}

/** The pace of a `Deadline` for one script. Both collections are read anew each time. */
export function processorPace(watched: Watched): (running: number) => number {
  let printed = 0
  const ownShare = eventLoopMeter()
  let before: RunnableThread[] = []
  return (running) => {
    const [roots, own] = [[...watched.pids], ownShare(running)]
    const slowest = slowestPace(running, cpuQuota(), os.getPriority())
    const all = roots.length > 0 ? currentProcesses() : []
    const pids = descendantsOf(all, roots)
    const programs = all.filter(({ pid }) => pids.has(pid))
    const hasUnreadExit = [...watched.jobs].some(
      ({ pid, ending }) => !ending && !programs.some((each) => each.pid === pid),
    )
    // Between two programs, and until the exit of one has been read, it is this process that a script waits for.
    if (programs.length === 0 || hasUnreadExit) return Math.max(own, slowest)
    const threads = runnableThreads(pids)
    const share = threads ? measuredShare(threads, before) : evenShare(programs, all, usableCores())
    before = threads ?? []
    const earlier = printed
    printed = [...watched.jobs].reduce((sum, { stdout, stderr }) => sum + stdout.length + stderr.length, 0)
    return Math.max(printed - earlier > PIPE_CAPACITY ? Math.min(share, own) : share, slowest)
  }
}

/** The scripts beside it, a quota and `nice` are all known reasons for a script to be slow, so each lowers the bound. */
export function slowestPace(running: number, quota: number, niceness: number): number {
  return Math.min(quota, 1) / (MOST_SLOWDOWN * running * NICE_STEP ** Math.max(niceness, 0))
}

/** How much of a core `threads` have been getting, up to a whole one. With none that wants a core, nothing was withheld. */
export function measuredShare(threads: RunnableThread[], before: RunnableThread[]): number {
  const earlier = new Map(before.map((thread) => [thread.id, thread]))
  let sum = 0
  for (const thread of threads) {
    const ran = thread.ran - (earlier.get(thread.id)?.ran ?? 0)
    const waited = thread.waited - (earlier.get(thread.id)?.waited ?? 0)
    if (ran > 0) sum += ran / (ran + waited)
  }
  return threads.length === 0 ? 1 : Math.min(sum, 1)
}

/** The same for a system that tells only which processes want a core: they are taken to share the cores evenly. */
export function evenShare(programs: { isRunning: boolean }[], all: { isRunning: boolean }[], cores: number): number {
  const [own = 0, total = 0] = [programs, all].map((list) => list.filter(({ isRunning }) => isRunning).length)
  return own === 0 ? 1 : Math.min((own * cores) / total, 1)
}

/** Gives a function that tells what part of the time this process was idle, or at work for one of `running` scripts. */
function eventLoopMeter(): (running: number) => number {
  const sample = (): { idle: number; active: number; cpu: number } => {
    const { user, system } = process.cpuUsage()
    return { ...performance.eventLoopUtilization(), cpu: (user + system) / 1000 }
  }
  let last = sample()
  return (running) => {
    const [before, now] = [last, (last = sample())]
    const [idle, active] = [now.idle - before.idle, now.active - before.active]
    return active > 0 ? (idle + Math.min(now.cpu - before.cpu, active) / running) / (idle + active) : 1
  }
}

let processes: ProcessSummary[] | undefined

/** The deadlines that are due in one turn of the event loop share one list. */
function currentProcesses(): ProcessSummary[] {
  if (!processes) setImmediate(() => (processes = undefined))
  return (processes ??= platform.listProcesses())
}
