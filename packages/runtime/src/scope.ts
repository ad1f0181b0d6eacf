import fs from 'node:fs'
import path from 'node:path'
import { makeTemporaryDirectory, processContext } from './cleanup/process-context.ts'
import { removeTree } from './cleanup/remove.ts'
import { ScriptError } from './errors.ts'
import type { Tracker } from './platform/index.ts'
import { Job, type JobOptions } from './process/job.ts'
import type { Command } from './process/spawn.ts'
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
  readonly #processes: Tracker
  readonly #files: string[] = []
  readonly #jobs = new Set<Job>()
  readonly #cancel = (): void => this.abort(this.#options.signal?.reason)
  #hasStarted = false

  constructor(options: ScopeOptions) {
    this.#options = options
    this.signal = this.#controller.signal
    this.directory = options.keep ? makeTemporaryDirectory('testscript-kept-') : processContext().makeDirectory()
    processContext().ledger.add(this.directory)
    this.#processes = processContext().supervisor.track(this.directory)
    this.deadline = this.limitTime(options.timeout, () =>
      this.abort(new ScriptError('timeout', `timed out after ${formatDuration(options.timeout)}`)),
    )
    options.signal?.addEventListener('abort', this.#cancel)
    if (options.signal?.aborted) this.#cancel()
  }

  /** A deadline that does not count the time for which this scope's programs wait for a processor. */
  limitTime(limit: number, onExpiry: () => void): Deadline {
    return new Deadline(limit, onExpiry, { pace: processorPace({ pids: this.#processes.pids, jobs: this.#jobs }) })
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
    processContext().ledger.add(file)
  }

  /** Failure to start shows in the job's ending, not as an exception. */
  start(command: Command, options: JobOptions = {}): Job {
    this.signal.throwIfAborted()
    const owner = {
      pipes: this.#processes.pipes,
      directory: this.directory,
      abort: (error: unknown) => this.abort(error),
    }
    const job = this.#processes.start(() => new Job(command, options, owner))
    this.#jobs.add(job)
    void job.done.then(() => this.#jobs.delete(job))
    this.#hasStarted ||= job.pid !== undefined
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
    await this.#processes.killAll()
    const jobs = [...this.#jobs]
    if (jobs.length > 0) await settlesWithin(200, Promise.all(jobs.map((job) => job.done)))
    for (const job of jobs) job.stopReading()
  }

  async close(): Promise<void> {
    this.abort(ENDED)
    this.#options.signal?.removeEventListener('abort', this.#cancel)
    await this.killAll()
    this.#processes.close()
    for (const file of this.#files.splice(0)) {
      await removeTree(file)
      processContext().ledger.delete(file)
    }
    if (!this.#options.keep) await removeTree(this.directory)
    processContext().ledger.delete(this.directory)
  }
}

const ENDED = new ScriptError('broken', 'the script has already ended')
