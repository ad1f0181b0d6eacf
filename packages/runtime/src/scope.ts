import fs from 'node:fs'
import path from 'node:path'
import { recentCensus } from './cleanup/process-table.ts'
import { removeTree } from './cleanup/remove.ts'
import { makeTemporaryDirectory, session } from './cleanup/session.ts'
import { sweep } from './cleanup/sweep.ts'
import { ScriptError } from './errors.ts'
import { Job, type JobOptions } from './process/job.ts'
import { type Command, signalProcess } from './process/spawn.ts'
import { Deadline, settlesWithin } from './time/deadline.ts'
import { formatDuration } from './time/duration.ts'
import { processorPace } from './time/pace.ts'
import { callInterruptibly } from './time/spin-guard.ts'

export interface ScopeOptions {
  /** Milliseconds; 0 for no limit. */
  timeout: number
  /** Leave the directory in place afterwards. */
  keep?: boolean
  /** Cancels the scope from outside. */
  signal?: AbortSignal
}

/** A scratch directory, a deadline, and the processes started under them. Closing it leaves none of these behind. */
export class Scope {
  readonly directory: string
  readonly deadline: Deadline
  /** Aborts when time is up, on cancellation and on closing. Its reason is the error to report. */
  readonly signal: AbortSignal
  readonly #options: ScopeOptions
  readonly #controller = new AbortController()
  readonly #older = recentCensus()
  readonly #tag = session().tags.take()
  readonly #files: string[] = []
  readonly #jobs = new Set<Job>()
  readonly #groups = new Set<number>()
  readonly #cancel = (): void => this.abort(this.#options.signal?.reason)
  #hasStarted = false

  constructor(options: ScopeOptions) {
    this.#options = options
    this.signal = this.#controller.signal
    this.directory = options.keep ? makeTemporaryDirectory('testscript-kept-') : session().makeDirectory()
    session().ledger.add(this.directory)
    this.deadline = this.limitTime(options.timeout, () =>
      this.abort(new ScriptError('timeout', `timed out after ${formatDuration(options.timeout)}`)),
    )
    options.signal?.addEventListener('abort', this.#cancel)
    if (options.signal?.aborted) this.#cancel()
  }

  /** A deadline that does not count the time for which this scope's programs wait for a processor. */
  limitTime(limit: number, onExpiry: () => void): Deadline {
    return new Deadline(limit, onExpiry, { pace: processorPace({ pids: this.#groups, jobs: this.#jobs }) })
  }

  /** Makes a folder in the scratch directory, and returns its path. */
  mkdir(name: string): string {
    const folder = path.join(this.directory, name)
    fs.mkdirSync(folder, { recursive: true })
    return folder
  }

  /** Has a file outside the scratch directory go with it, even if this process is killed. */
  removeOnClose(file: string): void {
    this.#files.push(file)
    session().ledger.add(file)
  }

  /** Failure to start shows in the job's ending, not as an exception. */
  start(command: Command, options: JobOptions = {}): Job {
    this.signal.throwIfAborted()
    const { pipes, ledger, tags } = session()
    const job = tags.apply(
      this.#tag,
      () => new Job(command, options, { pipes, directory: this.directory, abort: (error) => this.abort(error) }),
    )
    this.#jobs.add(job)
    void job.done.then(() => this.#jobs.delete(job))
    const { pid } = job
    if (pid === undefined) return job
    this.#hasStarted = true
    this.#groups.add(pid)
    ledger.add(pid)
    void job.exited.then(() => {
      // The id of an empty group is free for anybody's next process.
      if (signalProcess(-pid, 0)) return
      this.#groups.delete(pid)
      ledger.delete(pid)
    })
    return job
  }

  /** Gives the result of `work`, unless the scope aborts first. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const onAbort = (): void => reject(this.signal.reason)
      this.signal.addEventListener('abort', onAbort)
      void work.then(resolve, reject).finally(() => this.signal.removeEventListener('abort', onAbort))
      if (this.signal.aborted) onAbort()
    })
  }

  /** Runs `work`, which may take long and does not yield, so that it cannot outlast the deadline. */
  compute<T>(work: () => T): T {
    return callInterruptibly(work, this.deadline, this.signal)
  }

  abort(reason: unknown): void {
    this.deadline.stop()
    this.#controller.abort(reason)
  }

  /** Kills all that was started here, however it has hidden itself, and collects the last of its output. */
  async killAll(): Promise<void> {
    if (!this.#hasStarted) return
    this.#hasStarted = false
    const isOwnPipe = (file: string): boolean => session().pipes?.ownerOf(file) === this.directory
    await sweep({
      directories: [this.directory],
      groups: this.#groups,
      older: this.#older,
      isOwnPipe,
      isTagged: (pid) => this.#tag !== undefined && session().tags.has(pid, this.#tag),
      isAnothers: (id) => session().ledger.has(id),
    })
    const jobs = [...this.#jobs]
    if (jobs.length > 0) await settlesWithin(200, Promise.all(jobs.map((job) => job.done)))
    for (const job of jobs) job.stopReading()
    for (const pid of this.#groups) session().ledger.delete(pid)
    this.#groups.clear()
  }

  async close(): Promise<void> {
    this.abort(ENDED)
    this.#options.signal?.removeEventListener('abort', this.#cancel)
    await this.killAll()
    session().tags.release(this.#tag)
    for (const file of this.#files.splice(0)) {
      await removeTree(file)
      session().ledger.delete(file)
    }
    if (!this.#options.keep) await removeTree(this.directory)
    session().ledger.delete(this.directory)
  }
}

const ENDED = new ScriptError('broken', 'the script has already ended')
