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
  const sample = (): { time: number; busy: number } => ({
    time: performance.now(),
    busy: os.cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys + times.irq, 0),
  })
  const hasQuota = cpuQuota() < os.cpus().length
  let last = sample()
  return {
    cores,
    openFiles: openFileLimit(),
    idleCores() {
      // Once a quota is used up, the processors stand idle although the scripts want them.
      if (hasQuota) return 0
      const [before, now] = [last, (last = sample())]
      return cores - (now.busy - before.busy) / (now.time - before.time)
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
