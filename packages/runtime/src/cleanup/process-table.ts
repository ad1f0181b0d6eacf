import fs from 'node:fs'
import { performance } from 'node:perf_hooks'
import { askTool } from '../process/spawn.ts'

/** What the system tells of a live process. */
export interface ProcessInfo {
  pid: number
  parent: number
  /** The session on Linux, the process group elsewhere. Either starts as the id of the job that it came from. */
  session: number
  /** It has a processor, or is waiting for one. */
  isRunning: boolean
  /** Milliseconds of processor time so far; 0 where that is not known. */
  cpu: number
  /** Its variables as it started, each after a separator, perhaps among other text. */
  environment: () => string
  cwd: () => string | undefined
  /** What its standard output and error lead to. */
  outputs: () => string[]
}

export interface ProcessTable {
  /** The live processes. It may leave out those of `older`, to save time. */
  list: (older?: Census) => ProcessInfo[]
}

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
export function recentCensus(): Census | undefined {
  if (process.platform !== 'linux') return undefined
  return latest && performance.now() - latest.time < CENSUS_LIFE_MS / 2 ? latest : takeCensus()
}

const procTable: ProcessTable = {
  list: (older) =>
    [...takeCensus().pids].flatMap((pid) => {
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
        cpu: (Number(fields[11]) + Number(fields[12])) * 10,
        environment: () => `\0${attempt(() => fs.readFileSync(`/proc/${pid}/environ`, 'utf8')) ?? ''}`,
        cwd: () => attempt(() => fs.readlinkSync(`/proc/${pid}/cwd`)),
        outputs: () => [1, 2].flatMap((fd) => attempt(() => fs.readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? []),
      }
    }),
}

export const psTable: ProcessTable = {
  list: () =>
    (askTool('ps', ['axeww', '-o', 'pid=,ppid=,pgid=,state=,command=']) ?? '').split('\n').flatMap((row) => {
      const [, pid, parent, group, state, text = ''] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*( .*)/.exec(row) ?? []
      if (!pid || state === 'Z') return []
      const ids = { pid: Number(pid), parent: Number(parent), session: Number(group) }
      return {
        ...ids,
        isRunning: state === 'R',
        cpu: 0,
        environment: () => text,
        cwd: () => undefined,
        outputs: () => [],
      }
    }),
}

export const processTable: ProcessTable = process.platform === 'linux' ? procTable : psTable

/** The ids of `roots`, of their children and the members of their sessions, and so on down. */
export function descendantsOf(processes: ProcessInfo[], roots: number[]): Set<number> {
  const below = new Map<number, number[]>()
  for (const { pid, parent, session } of processes) {
    for (const above of [parent, session]) if (!below.get(above)?.push(pid)) below.set(above, [pid])
  }
  const found = new Set(roots)
  // A set visits what is added to it on the way.
  for (const pid of found) for (const child of below.get(pid) ?? []) found.add(child)
  return found
}
