import os from 'node:os'
import { performance } from 'node:perf_hooks'
import { descendantsOf } from '../platform/descendants.ts'
import { platform } from '../platform/index.ts'
import { cpuQuota, openFileLimit, runnableThreads, usableCores } from './machine.ts'

/** What the scheduler knows of the machine. */
export interface MachineLoad {
  cores: number
  /** How many files a process may have open. */
  openFiles: number
  /** How many of `cores` stood idle since the last call. */
  idleCores: () => number
  /** How many threads of this process's descendants want a processor now. It costs far more than `idleCores`. */
  demand: () => number
}

export function systemLoad(): MachineLoad {
  const cores = usableCores()
  const sample = (): Record<'time' | 'busy' | 'idle', number> => {
    const all = os.cpus().map(({ times }) => times)
    const busy = all.reduce((sum, { user, nice, sys, irq }) => sum + user + nice + sys + irq, 0)
    return { time: performance.now(), busy, idle: all.reduce((sum, { idle }) => sum + idle, 0) }
  }
  const hasQuota = cpuQuota() < os.cpus().length
  let last = sample()
  return {
    cores,
    openFiles: openFileLimit(),
    idleCores() {
      // Once a quota is used up, the processors stand idle although the scripts want them.
      if (hasQuota) return 0
      const [before, now] = [last, (last = sample())]
      const elapsed = now.time - before.time
      // Times are counted in steps of 10 ms, so the busy time alone often makes a full machine look a little idle. The idle
      // time alone would count processors that this process may not use.
      return Math.min(cores - (now.busy - before.busy) / elapsed, (now.idle - before.idle) / elapsed)
    },
    demand() {
      const all = platform.listProcesses()
      const pids = descendantsOf(
        all,
        all.flatMap(({ pid, parent }) => (parent === process.pid ? pid : [])),
      )
      return (runnableThreads(pids) ?? all.filter(({ pid, isRunning }) => isRunning && pids.has(pid))).length
    },
  }
}
