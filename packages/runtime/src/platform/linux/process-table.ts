import fs from 'node:fs'
import { performance } from 'node:perf_hooks'
import type { ProcessInfo } from '../posix/sweep.ts'

/** The process may be gone by now, or somebody else's. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** The ids that were in use at some time. */
export interface Census {
  pids: ReadonlySet<number>
  time: number
}

/** Ids are used again, but not before all the others have been, which takes far longer than this. */
const CENSUS_LIFE_MS = 1000

let latest: Census | undefined

function takeCensus(): Census {
  return (latest = { pids: new Set(fs.readdirSync('/proc').map(Number).filter(Boolean)), time: performance.now() })
}

/** Processes that cannot belong to a case that begins now. */
export function recentCensus(): Census {
  return latest && performance.now() - latest.time < CENSUS_LIFE_MS / 2 ? latest : takeCensus()
}

/** The live processes. It may leave out those of `older`, to save time. */
export function listProcesses(older?: Census): ProcessInfo[] {
  return [...takeCensus().pids].flatMap((pid) => {
    const stat =
      older?.pids.has(pid) && performance.now() - older.time < CENSUS_LIFE_MS
        ? undefined
        : attempt(() => fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
    if (!stat) return []
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const [state, parent, , session] = fields
    // A zombie that counts more than one thread has only lost its first.
    if ((state === 'Z' || state === 'X') && Number(fields[17]) <= 1) return []
    return {
      pid,
      parent: Number(parent),
      session: Number(session),
      isRunning: state === 'R',
      environment: () => `\0${attempt(() => fs.readFileSync(`/proc/${pid}/environ`, 'utf8')) ?? ''}`,
      cwd: () => attempt(() => fs.readlinkSync(`/proc/${pid}/cwd`)),
      outputs: () => [1, 2].flatMap((fd) => attempt(() => fs.readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? []),
    }
  })
}
