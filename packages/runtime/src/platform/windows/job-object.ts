import { listProcesses } from './process-table.ts'
import { is32Bit, kernel32 } from './system.ts'

const PROCESS_TERMINATE = 0x1
const PROCESS_SET_QUOTA = 0x100
const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
const BASIC_ACCOUNTING_INFORMATION = 1
const EXTENDED_LIMIT_INFORMATION = 9
const DIE_ON_UNHANDLED_EXCEPTION = 0x400
const KILL_ON_JOB_CLOSE = 0x2000

/** The status that a shell gives for SIGKILL. */
export const KILLED = 137

/**
 * A process and all that it starts, held in job objects. No member can leave one, and Windows kills them all when our
 * handle closes, which it does however this process ends.
 */
export class ProcessTree {
  wasKilled = false
  readonly #jobs: number[] = []
  /** While a handle to a process is open, its id cannot pass to another. */
  readonly #processes: number[] = []

  /** The caller must still hold a handle to the process, so that its id cannot have passed to another. */
  constructor(pid: number) {
    // Node cannot start a process suspended, so it may have had children before it joined the job.
    const seen = new Set([pid])
    for (let fresh = [pid]; fresh.length > 0;) {
      const created = new Map(fresh.map((each) => [each, this.#hold(each)]))
      fresh = listProcesses().flatMap((each) => {
        const since = created.get(each.parent)
        return since !== undefined && each.created >= since && !seen.has(each.pid) ? each.pid : []
      })
      for (const each of fresh) seen.add(each)
    }
  }

  get isEmpty(): boolean {
    const accounting = Buffer.alloc(48)
    return this.#jobs.every((job) => {
      kernel32('QueryInformationJobObject', job, BASIC_ACCOUNTING_INFORMATION, accounting, accounting.length, 0)
      return accounting.readUInt32LE(40) === 0
    })
  }

  kill(): void {
    this.wasKilled = true
    for (const job of this.#jobs) kernel32('TerminateJobObject', job, KILLED)
  }

  close(): void {
    for (const handle of [...this.#jobs.splice(0), ...this.#processes.splice(0)]) kernel32('CloseHandle', handle)
  }

  /** Puts a process in a new job, since only an empty one may nest in whatever jobs it has. Gives its time of creation. */
  #hold(pid: number): bigint | undefined {
    const handle = kernel32(
      'OpenProcess',
      PROCESS_TERMINATE | PROCESS_SET_QUOTA | PROCESS_QUERY_LIMITED_INFORMATION,
      0,
      pid,
    )
    if (handle === 0) return undefined
    const job = kernel32('CreateJobObjectW', 0, 0)
    this.#jobs.push(job)
    this.#processes.push(handle)
    const limits = Buffer.alloc(is32Bit ? 112 : 144)
    // Without the second flag, a program that crashes would wait for somebody to close a dialog.
    limits.writeUInt32LE(KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION, 16)
    kernel32('SetInformationJobObject', job, EXTENDED_LIMIT_INFORMATION, limits, limits.length)
    // This fails for a process that has already ended, whose children still count.
    kernel32('AssignProcessToJobObject', job, handle)
    const [created, unused] = [Buffer.alloc(8), Buffer.alloc(8)]
    const hasTimes = kernel32('GetProcessTimes', handle, created, unused, unused, unused) !== 0
    return hasTimes ? created.readBigInt64LE() : undefined
  }
}
