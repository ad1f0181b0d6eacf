import { setTimeout as sleep } from 'node:timers/promises'
import { signalProcess } from '../../process/spawn.ts'
import { quoteRegExp } from '../../variables.ts'
import { descendantsOf } from '../descendants.ts'
import type { ProcessSummary } from '../interface.ts'

/** What the system tells of a live process. */
export interface ProcessInfo extends ProcessSummary {
  /** Its variables as it started, each after a separator, perhaps among other text. */
  environment: () => string
  cwd: () => string | undefined
  /** What its standard output and error lead to. */
  outputs: () => string[]
}

/** What tells the processes of a case from all others. */
export interface Traces {
  /** Scratch directories. Their paths are unique, and every child inherits variables that point into them. */
  directories: string[]
  /** The ids of jobs whose process groups have not been seen empty. */
  groups: ReadonlySet<number>
  /** Whether this is a pipe that one of its jobs was given for output. */
  isOwnPipe?: (file: string) => boolean
  /** Whether this process has inherited the tag that its jobs were given. */
  isTagged?: (pid: number) => boolean
  /** Whether this session is that of another case's job, which saves looking closer at its members. */
  isAnothers?: (session: number) => boolean
}

const ROUNDS = 200

/** Kills every process that a case started, and waits until they are gone. */
export async function sweep(traces: Traces, list: () => ProcessInfo[] | Promise<ProcessInfo[]>): Promise<void> {
  const killed = new Set<number>()
  for (let round = 0; round < ROUNDS; round++) {
    // Look first: once a parent is dead, nothing links its children to it.
    const found = findOwned(await list(), traces, killed)
    if (round === 0) for (const group of traces.groups) signalProcess(-group, 'SIGKILL')
    const signalled = found.filter((pid) => signalProcess(pid, 'SIGKILL'))
    if (signalled.length === 0) break
    for (const pid of signalled) killed.add(pid)
    await sleep(round < 5 ? 1 : 10)
  }
}

function findOwned(
  processes: ProcessInfo[],
  { directories, groups, isOwnPipe, isTagged, isAnothers }: Traces,
  known: Set<number>,
): number[] {
  const others = processes.filter(
    ({ pid, session }) => pid !== process.pid && (groups.has(session) || !isAnothers?.(session)),
  )
  if (others.length === 0) return []
  const places = directories.map(quoteRegExp).join('|') || '(?!)'
  // Not PWD or OLDPWD: somebody who looks into a work directory has those too.
  const marker = new RegExp(`[\\0 ](?:WORK|HOME|TMPDIR|TEST_TMPDIR)=(?:${places})/`)
  const inside = new RegExp(`^(?:${places})/`)
  const bearsTrace = (info: ProcessInfo): boolean => {
    if (groups.has(info.session) || known.has(info.pid) || isTagged?.(info.pid)) return true
    const environment = info.environment()
    if (marker.test(environment) || (isOwnPipe && info.outputs().some(isOwnPipe))) return true
    // A daemon may wipe its variables, as those that set their own title do. A person's programs have a HOME.
    return info.parent === 1 && !/[\0 ]HOME=/.test(environment) && inside.test(`${info.cwd()}/`)
  }
  return [
    ...descendantsOf(
      others,
      others.filter(bearsTrace).map(({ pid }) => pid),
    ),
  ]
}
