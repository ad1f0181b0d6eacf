import os from 'node:os'
import { performance } from 'node:perf_hooks'
import { descendantsOf, processTable } from '../cleanup/process-table.ts'

export interface Load {
  /** How many cores stood idle. */
  spareCores: number
  /** The share of the time that this process's own event loop was busy. */
  own: number
}

/** Gives a function that tells how busy the machine has been since it was last called. */
export function loadMeter(cores: number): () => Load {
  const sample = (): { time: number; busy: number; loop: ReturnType<typeof performance.eventLoopUtilization> } => ({
    time: performance.now(),
    // `nice` time is left out: such work gives way to ours.
    busy: os.cpus().reduce((sum, { times }) => sum + times.user + times.sys + times.irq, 0),
    loop: performance.eventLoopUtilization(),
  })
  let last = sample()
  return () => {
    const [before, now] = [last, (last = sample())]
    const own = performance.eventLoopUtilization(now.loop, before.loop).utilization
    return { spareCores: cores - (now.busy - before.busy) / (now.time - before.time), own }
  }
}

/** A program that had a processor for this share of the time is computing, even if it was not caught in the act. */
const COMPUTING_SHARE = 0.1

/**
 * Gives a function that counts the programs, of this worker and of those beside it, that want a processor. It is told
 * how many milliseconds have passed since its last call, and how many scripts this worker is running: a script counts
 * once, since the time that its own jobs take from it is its own doing. This costs far more than `loadMeter`, which cannot
 * tell our load from other people's.
 */
export function demandMeter(): (elapsed: number, scripts: number) => number {
  let last = new Map<number, number>()
  return (elapsed, scripts) => {
    const all = processTable.list()
    const ours = descendantsOf(all, [process.connected ? process.ppid : process.pid])
    const workers = all.find(({ pid }) => pid === process.pid)?.session
    const programs = all.filter(({ pid, session }) => ours.has(pid) && session !== workers)
    const computing = programs.filter(
      ({ pid, isRunning, cpu }) => isRunning || cpu - (last.get(pid) ?? cpu) > elapsed * COMPUTING_SHARE,
    )
    last = new Map(programs.map(({ pid, cpu }) => [pid, cpu]))
    const own = descendantsOf(all, [process.pid])
    const count = (isOwn: boolean): number =>
      new Set(computing.filter(({ pid }) => own.has(pid) === isOwn).map(({ session }) => session)).size
    return Math.min(count(true), scripts) + count(false)
  }
}
