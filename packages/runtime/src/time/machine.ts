import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

// What the system grants and tells. Only Linux has the files that are read here.

function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function readText(file: string): string {
  return attempt(() => fs.readFileSync(file, 'latin1')) ?? ''
}

/**
 * How many cores' worth of time the control groups of this process allow it, in version 1 or 2. Node 20 does not look
 * at them: https://github.com/libuv/libuv/issues/4146
 */
export function readCpuQuota(read: (file: string) => string = readText): number {
  let least = Infinity
  for (const [, version1, group = ''] of read('/proc/self/cgroup').matchAll(/^\d+:(|(?:.*,)?cpu(?:,.*)?):(\/.*)$/gm)) {
    // A group above may have the quota, and a container sees its own group at the top.
    for (let folder = group, below = ''; folder !== below; below = folder, folder = path.posix.dirname(folder)) {
      const [quota, period] = version1
        ? ['quota', 'period'].map((name) => read(path.posix.join('/sys/fs/cgroup/cpu', folder, `cpu.cfs_${name}_us`)))
        : read(path.posix.join('/sys/fs/cgroup', folder, 'cpu.max')).split(' ')
      const share = Number(quota) / Number(period)
      if (share > 0) least = Math.min(least, share)
    }
  }
  return least
}

let quota: number | undefined
let cores: number | undefined

/** It may be a fraction, and is infinite if there is none. */
export function cpuQuota(): number {
  return (quota ??= readCpuQuota())
}

/** How many programs can compute at once without slowing one another. At least 1. */
export function usableCores(): number {
  return (cores ??= Math.max(1, Math.min(os.availableParallelism(), Math.floor(cpuQuota()))))
}

/** How many files a process may have open. */
export function openFileLimit(): number {
  const [, limit] = /^Max open files +(\w+)/m.exec(readText('/proc/self/limits')) ?? []
  return Number(limit ?? reportedFileLimit()) || Infinity
}

/** Node's diagnostic report knows the limit on every system that has one, but is slow to make. */
function reportedFileLimit(): unknown {
  const report = process.report as NodeJS.ProcessReport & { excludeNetwork?: boolean }
  const { excludeNetwork } = report
  // Otherwise it asks DNS for the name of every socket's peer: https://github.com/nodejs/node/issues/46060
  report.excludeNetwork = true
  const { userLimits } = report.getReport() as { userLimits?: { open_files?: { soft: unknown } } }
  report.excludeNetwork = excludeNetwork ?? false
  return userLimits?.open_files?.soft
}

/** A thread that has a processor or is waiting for one, with how long it has done each so far. */
export interface RunnableThread {
  id: string
  ran: number
  waited: number
}

let hasThreadTimes: boolean | undefined

/** Returns undefined where the system does not keep these figures. */
export function runnableThreads(pids: Iterable<number>): RunnableThread[] | undefined {
  if (!(hasThreadTimes ??= /[1-9]/.test(readText('/proc/self/schedstat')))) return undefined
  return [...pids].flatMap((pid) =>
    (attempt(() => fs.readdirSync(`/proc/${pid}/task`)) ?? []).flatMap((id) => {
      const stat = readText(`/proc/${pid}/task/${id}/stat`)
      if (stat[stat.lastIndexOf(')') + 2] !== 'R') return []
      const [ran = 0, waited = 0] = readText(`/proc/${pid}/task/${id}/schedstat`).split(' ').map(Number)
      return { id, ran, waited }
    }),
  )
}
