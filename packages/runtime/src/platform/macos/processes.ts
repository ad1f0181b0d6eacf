import { performance } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Ledger, Leftovers } from '../../cleanup/ledger.ts'
import type { Pipes, Supervisor, Tracked } from '../interface.ts'
import { sweep } from '../posix/sweep.ts'
import { GroupTracker, guard } from '../posix/tracker.ts'
import { anonymousPipes } from './pipes.ts'
import { type FirstProcess, isSessionAlive, listSince, ORDER_HOLDS_MS } from './process-table.ts'
import { systemCalls } from './system.ts'

export function supervise(directory: string, ledger: Ledger): Supervisor {
  guard(directory, 'macos')
  const call = systemCalls()
  const pipes = call && anonymousPipes(call)
  return { track: (scratch) => new MacTracker(scratch, ledger, pipes) }
}

/** Kills what a runner has left. */
export function reap(_directory: string, leftovers: Leftovers): Promise<void> {
  return sweep(leftovers, () => listSince(undefined, () => false))
}

class MacTracker extends GroupTracker {
  readonly pipes: Pipes | undefined
  readonly #directory: string
  #first: FirstProcess | undefined

  constructor(directory: string, ledger: Ledger, pipes: Pipes | undefined) {
    super(ledger)
    this.#directory = directory
    this.pipes = pipes
  }

  override start<T extends Tracked>(start: () => T): T {
    const job = super.start(start)
    if (job.pid !== undefined) this.#first ??= { pid: job.pid, time: performance.now() }
    return job
  }

  /** For a job under `set -m`, the session is often the only trace. Looking for one costs, and few cases last so long. */
  protected override async isInUseAfter(job: Tracked, pid: number): Promise<boolean> {
    await Promise.all([job.exited, sleep(ORDER_HOLDS_MS, undefined, { ref: false })])
    return this.pids.has(pid) && ((await super.isInUseAfter(job, pid)) || (await isSessionAlive(pid)))
  }

  protected sweep(): Promise<void> {
    const isAnothers = (session: number): boolean => !this.pids.has(session) && this.ledger.has(session)
    return sweep({ directories: [this.#directory], groups: this.pids }, () => listSince(this.#first, isAnothers))
  }
}
