import { performance } from 'node:perf_hooks'
import { nextProcessId, signalProcess, toolOutput } from '../../process/spawn.ts'
import type { ProcessSummary } from '../interface.ts'
import type { ProcessInfo } from '../posix/sweep.ts'
import { systemCalls } from './system.ts'

// A full `ps` is slow on macOS, and sandboxes refuse it. But ids are given out in order, so those of a
// case's processes lie between that of its first program and that of one started now. Mostly none of them is alive.

/** The first program of a case. */
export interface FirstProcess {
  pid: number
  time: number
}

const HIGHEST_PID = 99_999
/** The ids cannot all have been used up in this time. */
export const ORDER_HOLDS_MS = 10_000
/** Others may start while we look. */
const MARGIN = 16

function liveBetween(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index).filter((pid) => signalProcess(pid, 0))
}

async function liveSince(first: FirstProcess | undefined): Promise<number[]> {
  const next = nextProcessId() ?? 0
  if (first && next > first.pid && performance.now() - first.time < ORDER_HOLDS_MS)
    return liveBetween(first.pid, next + MARGIN)
  const listed = (await toolOutput('ps', ['ax', '-o', 'pid='])).match(/\d+/g)?.map(Number)
  return listed?.filter((pid) => signalProcess(pid, 0)) ?? liveBetween(2, Math.max(HIGHEST_PID, next))
}

/** Apple's `ps` cannot show a session, and a job under `set -m` has left its process group but not that. */
function sessionOf(pid: number): number | undefined {
  return systemCalls()?.('getsid', pid)
}

export async function isSessionAlive(session: number): Promise<boolean> {
  return (await liveSince(undefined)).some((pid) => sessionOf(pid) === session)
}

interface Row {
  parent: number
  group: number
  state: string
  /** The command line, followed by the variables unless it is one of Apple's own programs. */
  text: string
}

async function askPs(selection: string[]): Promise<Map<number, Row>> {
  const output = await toolOutput('ps', [...selection, '-o', 'pid=,ppid=,pgid=,state=,command='])
  return new Map(
    [...output.matchAll(/^ *(\d+) +(\d+) +(\d+) +(\S)\S*(.*)$/gm)].map(
      ([, pid, parent, group, state = '', text = '']) => [
        Number(pid),
        { parent: Number(parent), group: Number(group), state, text },
      ],
    ),
  )
}

/** Unlike `ps`, `lsof` needs no privileges, so it works in a sandbox. */
async function askLsof(pids: number[]): Promise<Map<number, { parent: number; cwd: string | undefined }>> {
  const output = pids.length > 0 ? await toolOutput('lsof', ['-nPwa', '-d', 'cwd', '-FRn', '-p', pids.join()]) : ''
  return new Map(
    output.split(/^(?=p\d+$)/m).map((record) => {
      const field = (letter: string): string | undefined => new RegExp(`^${letter}(.*)$`, 'm').exec(record)?.[1]
      return [Number(field('p')), { parent: Number(field('R') ?? 0), cwd: field('n') }]
    }),
  )
}

/** The processes that started after `first`, or all, less those whose session `isAnothers` knows. */
export async function listSince(
  first: FirstProcess | undefined,
  isAnothers: (session: number) => boolean,
): Promise<ProcessInfo[]> {
  // Each program is given a new session, and none of its descendants can come back to ours.
  const ours = sessionOf(process.pid)
  const candidates = (await liveSince(first))
    .map((pid) => ({ pid, session: sessionOf(pid) }))
    .filter(({ pid, session }) => session !== -1 && (session ?? 0) !== ours && !isAnothers(session ?? pid))
  if (candidates.length === 0) return []
  const rows = await askPs(['eww', '-p', candidates.map(({ pid }) => pid).join()])
  const unexplained = candidates.filter(({ pid }) => {
    const row = rows.get(pid)
    return row ? row.parent === 1 && !row.text.includes(' HOME=') : signalProcess(pid, 0)
  })
  const files = await askLsof(unexplained.map(({ pid }) => pid))
  return candidates.flatMap(({ pid, session }) => {
    const row = rows.get(pid)
    if (row?.state === 'Z') return []
    return {
      pid,
      parent: row?.parent ?? files.get(pid)?.parent ?? 0,
      session: session ?? row?.group ?? pid,
      isRunning: row?.state === 'R',
      environment: () => row?.text ?? '',
      cwd: () => files.get(pid)?.cwd,
      outputs: () => [],
    }
  })
}

/** A list is used for this long, which bounds the share of a core that `ps` takes. */
const REFRESH_MS = 500

let latest: { processes: ProcessSummary[]; time: number } = { processes: [], time: -Infinity }
let isRefreshing = false

/** Gives the last list that `ps` made, and asks for a new one without waiting. */
export function listProcesses(): ProcessSummary[] {
  if (!isRefreshing && performance.now() - latest.time > REFRESH_MS) {
    isRefreshing = true
    void askPs(['ax']).then((rows) => {
      const processes = [...rows].map(([pid, row]) => ({
        pid,
        parent: row.parent,
        session: row.group,
        isRunning: row.state === 'R',
      }))
      latest = { processes, time: performance.now() }
      isRefreshing = false
    })
  }
  return latest.processes
}
