import type { CaseRun } from '../case/run-case.ts'
import { ScriptError } from '../errors.ts'
import { platform } from '../platform/index.ts'
import { ABANDONED_NOTE, describeEnding, type Job } from '../process/job.ts'
import type { Ending } from '../process/spawn.ts'
import { didYouMean } from '../report/suggest.ts'
import { settlesWithin } from '../time/deadline.ts'

/** How long jobs get to handle SIGINT at the end of a script, before they are killed. */
const GRACE_MS = 2000
/** A failure should not wait long on a job that ignores the signal. */
const SHORT_GRACE_MS = 300

export interface BackgroundJob {
  job: Job
  name: string | undefined
  /** The program word and the arguments that it was started with. */
  words: string[]
  /** Started with `!`, so it must fail. */
  negated: boolean
  /** The script has sent it a signal, so its end is no surprise. */
  signalled?: boolean
  /** Its screen is reported in place of its output. */
  isOnTerminal?: boolean
  /** It has had the SIGINT that ends a script. */
  isInterrupted?: boolean
  /** Closes an input that was kept open. */
  closeInput?: () => void
}

/** Why this is not how the job's `!`, or the lack of one, says that it must end. */
export function wrongEnding({ words, negated }: BackgroundJob, ending: Ending): string | undefined {
  if ((ending.code === 0) !== negated) return undefined
  return `${words[0]} ${negated ? 'succeeded, but was expected to fail' : describeEnding(ending)}`
}

/** The jobs that a script has started and not yet waited for, in starting order. */
export class Background {
  list: BackgroundJob[] = []
  readonly #run: CaseRun

  constructor(run: CaseRun) {
    this.#run = run
    run.defer(() => this.stopAll('dismiss'))
    run.onFinish(() => this.list.forEach((entry) => this.log(entry)))
  }

  /** The job with this name or, failing that, the first that was started with this program word. */
  find(name: string): BackgroundJob {
    const entry = this.list.find((each) => each.name === name) ?? this.list.find(({ words }) => words[0] === name)
    if (entry) return entry
    const names = this.list.map((each) => each.name ?? each.words[0] ?? '')
    throw new ScriptError('broken', `there is no background job "${name}"${didYouMean(name, names)}`)
  }

  remove(entries: BackgroundJob[]): void {
    const gone = new Set(entries)
    this.list = this.list.filter((entry) => !gone.has(entry))
  }

  /** Whether the script has run out with no failure, and has neither waited for this job nor signalled it. */
  isUnawaited(entry: BackgroundJob): boolean {
    const { errors, skipReason } = this.#run
    return errors.length === 0 && skipReason === undefined && !entry.signalled && this.list.includes(entry)
  }

  /** Fails the script if such a job has ended wrongly. */
  checkUnawaited(entry: BackgroundJob): void {
    const complaint = this.isUnawaited(entry) && entry.job.ending && wrongEnding(entry, entry.job.ending)
    if (complaint) this.#run.fail(new ScriptError('unmet', complaint))
  }

  log({ job, words, isOnTerminal }: BackgroundJob): void {
    const { log } = this.#run
    log.line(`[background] ${words.join(' ')}: ${job.ending ? describeEnding(job.ending) : 'still running'}`)
    if (!isOnTerminal) log.block('stdout', job.stdout.bytes())
    log.block('stderr', job.stderr.bytes())
    if (job.outputAbandoned) log.line(ABANDONED_NOTE)
  }

  /** Sends SIGINT to every job, where there is such a thing, and after a grace period, SIGKILL. */
  async stopAll(how: 'signal' | 'dismiss' = 'signal'): Promise<void> {
    const { scope, errors } = this.#run
    if (this.list.length === 0 || scope.signal.aborted) return
    for (const { job, isInterrupted } of this.list) if (!isInterrupted) job[how](platform.interrupt)
    const exits = Promise.all(this.list.map(({ job }) => job.exited))
    // The script itself is over, so waiting here cannot make it time out.
    await scope.deadline.excluding(() => settlesWithin(errors.length > 0 ? SHORT_GRACE_MS : GRACE_MS, exits))
    for (const { job } of this.list) job.signal('SIGKILL')
  }
}
