import type { Ledger } from '../../cleanup/ledger.ts'
import { signalProcess, startGuardian } from '../../process/spawn.ts'
import { shippedFile } from '../../shipped.ts'
import type { Pipes, Tracked, Tracker } from '../interface.ts'

/**
 * Waits for the end of descriptor 3, which comes when this process dies in whatever way, and then cleans up. A shell
 * does the waiting, since it starts in a millisecond; Node is needed only if the ledger says that a case was cut off.
 * The part that matters is orphaned at once, so that killing a whole tree of processes does not take it along.
 * The ledger is opened at once too, since whoever kills this process may remove its temporary files straight after.
 */
const GUARDIAN = `
exec 4<"$1/ledger"
( { read -r _ <&3; if [ -s /dev/fd/4 ]; then exec "$2" "$3" "$1" "$4" <&4; else exec rm -rf "$1"; fi; } & )
`

/** `system` tells the reaper how to look for processes. */
export function guard(directory: string, system: 'linux' | 'macos'): void {
  const args = [
    '-c',
    GUARDIAN,
    'testscript-guardian',
    directory,
    process.execPath,
    shippedFile('dist/reaper.js'),
    system,
  ]
  startGuardian({ file: '/bin/sh', args, cwd: '/', env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } })
}

/** Keeps the process groups of a case's programs, here and in the ledger. Each system has its own way to find the rest. */
export abstract class GroupTracker implements Tracker {
  readonly pids: Set<number> = new Set()
  abstract readonly pipes: Pipes | undefined
  protected readonly ledger: Ledger

  constructor(ledger: Ledger) {
    this.ledger = ledger
  }

  start<T extends Tracked>(start: () => T): T {
    const job = start()
    const { pid } = job
    if (pid === undefined) return job
    this.pids.add(pid)
    this.ledger.add(pid)
    void this.isInUseAfter(job, pid).then((isInUse) => isInUse || this.#forget(pid))
    return job
  }

  async killAll(): Promise<void> {
    await this.sweep()
    for (const pid of this.pids) this.#forget(pid)
  }

  close(): void {}

  /** Whether a program's id still names something after its exit. That of an empty group is free for anybody's next process. */
  protected async isInUseAfter(job: Tracked, pid: number): Promise<boolean> {
    await job.exited
    return signalProcess(-pid, 0)
  }

  protected abstract sweep(): Promise<void>

  #forget(pid: number): void {
    if (this.pids.delete(pid)) this.ledger.delete(pid)
  }
}
