import type { Ledger, Leftovers } from '../../cleanup/ledger.ts'
import type { Pipes, Supervisor, Tracked } from '../interface.ts'
import { sweep } from '../posix/sweep.ts'
import { GroupTracker, guard } from '../posix/tracker.ts'
import { PipePool } from './pipes.ts'
import { listProcesses, recentCensus } from './process-table.ts'
import { ProcessTags } from './process-tag.ts'

export function supervise(directory: string, ledger: Ledger): Supervisor {
  guard(directory, 'linux')
  const pool = new PipePool(directory)
  const tags = new ProcessTags(directory)
  tags.enable()
  return { track: (scratch) => new LinuxTracker(scratch, ledger, pool, tags) }
}

/** Kills what the runner whose directory this was has left. */
export async function reap(directory: string, leftovers: Leftovers): Promise<void> {
  const tags = new ProcessTags(directory)
  const isOwnPipe = (file: string): boolean => file.startsWith(`${directory}/pipe`)
  await sweep({ ...leftovers, isOwnPipe, isTagged: (pid) => tags.has(pid) }, listProcesses)
}

class LinuxTracker extends GroupTracker {
  readonly pipes: Pipes
  readonly #directory: string
  readonly #pool: PipePool
  readonly #tags: ProcessTags
  readonly #tag: number | undefined
  readonly #older = recentCensus()

  constructor(directory: string, ledger: Ledger, pool: PipePool, tags: ProcessTags) {
    super(ledger)
    this.pipes = { input: (data) => pool.input(data), output: () => pool.output(directory) }
    this.#directory = directory
    this.#pool = pool
    this.#tags = tags
    this.#tag = tags.take()
  }

  override start<T extends Tracked>(start: () => T): T {
    return super.start(() => this.#tags.apply(this.#tag, start))
  }

  override close(): void {
    this.#tags.release(this.#tag)
  }

  protected sweep(): Promise<void> {
    return sweep(
      {
        directories: [this.#directory],
        groups: this.pids,
        isOwnPipe: (file) => this.#pool.ownerOf(file) === this.#directory,
        isTagged: (pid) => this.#tag !== undefined && this.#tags.has(pid, this.#tag),
        isAnothers: (id) => this.ledger.has(id),
      },
      () => listProcesses(this.#older),
    )
  }
}
