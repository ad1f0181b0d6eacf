import { performance } from 'node:perf_hooks'
import { setImmediate } from 'node:timers/promises'
import { type Location, type Problem, ScriptError, toScriptError } from '../errors.ts'
import type { Directive } from '../format/headers.ts'
import { platform } from '../platform/index.ts'
import { isBinary } from '../report/excerpt.ts'
import { Transcript } from '../report/transcript.ts'
import { Scope } from '../scope.ts'
import { settlesWithin } from '../time/deadline.ts'
import type { Host } from './host.ts'
import type { Outcome } from './outcome.ts'

/** After a timeout, clean-ups get this long in all, so that the report still comes promptly. */
const LATE_CLEANUP_MS = 500
const LARGEST_MASKED = 1024 * 1024

/** What `runCase` needs to know of a case. */
export interface CasePlan {
  file: string
  timeout: number
  xfail?: Directive
}

/** One run of one case: what a format works with, and writes its findings to. */
export class CaseRun {
  readonly scope: Scope
  readonly host: Host
  readonly log: Transcript = new Transcript()
  /** What the case started with, such as its variables. Only a verbose run shows it. */
  readonly preamble: Transcript = new Transcript()
  readonly errors: ScriptError[] = []
  readonly warnings: string[] = []
  readonly updated: string[] = []
  /** The case has an `XFAIL` header. */
  readonly expectsFailure: boolean
  /** Whether a check that is not met may be rewritten. A case that is expected to fail never is. */
  readonly updating: boolean
  /** Where the case has got to. Failures are placed here. */
  at: Location
  /** The folder of the scope that the script works in, if it has got that far. */
  workDir: string | undefined
  /** Set to end the case as skipped. */
  skipReason: string | undefined
  /** Set by the format once no line is left that could still have run. */
  reachedEnd = false
  /** Text to show in reports in place of a path that differs from run to run. */
  readonly masks: Map<string, string> = new Map()
  /** The URL of each of the script's servers, and then perhaps its host, by the variable that holds it. */
  readonly addresses: Map<string, string> = new Map()
  readonly #cleanups: (() => unknown)[] = []
  readonly #finishers: (() => unknown)[] = []

  constructor(plan: CasePlan, host: Host, signal: AbortSignal) {
    this.host = host
    this.at = { file: plan.file, line: 0 }
    this.expectsFailure = plan.xfail !== undefined
    this.updating = host.update && !this.expectsFailure
    this.scope = new Scope({ timeout: host.timeout ?? plan.timeout, keep: host.keepWork, signal })
  }

  /** Records a failure. It is placed at the current line, unless it already names one in the script. */
  fail(thrown: unknown): void {
    const error = toScriptError(thrown)
    if (this.errors.includes(error)) return
    const placed = error.kind === 'setup' || error.frames.some((frame) => frame.file === this.at.file)
    if (!placed) error.frames = [this.at, ...error.frames]
    this.errors.push(error)
    this.log.markFailed()
  }

  /** Fails the case for each of `problems`, and returns whether there are any. */
  refuse(problems: Problem[]): boolean {
    for (const { line, message } of problems)
      this.fail(new ScriptError('broken', message, { frames: [{ file: this.at.file, line }] }))
    return problems.length > 0
  }

  /** For a `!` whose program never started, which is seldom what its author meant to test. */
  warnOfUnstarted(error: ScriptError): void {
    this.warn(`"!" passed only because ${error.message}`)
  }

  warn(message: string, line: number = this.at.line): void {
    this.log.line(`[warning: ${message}]`)
    this.warnings.push(`line ${line}: ${message}`)
  }

  /** Clean-ups run in reverse order, whatever the verdict, while the case's processes and files are still there. */
  defer(cleanup: () => unknown): void {
    this.#cleanups.push(cleanup)
  }

  /** Finishers run in order once every process is dead, outside the time limit. They complete the log and rewrite files. */
  onFinish(finisher: () => unknown): void {
    this.#finishers.push(finisher)
  }

  mask(text: string): string {
    let masked = text
    for (const [path, name] of this.masks) masked = platform.replacePath(masked, path, name)
    return masked
  }

  async finish(): Promise<void> {
    const { scope } = this
    const cleaning = this.#cleanUp()
    await scope.race(cleaning).catch((error: unknown) => this.fail(error))
    if (scope.signal.aborted) await settlesWithin(LATE_CLEANUP_MS, cleaning)
    scope.deadline.stop()
    await scope.killAll()
    for (const step of [...this.#finishers, () => scope.close()]) await this.#attempt(step)
  }

  async #cleanUp(): Promise<void> {
    for (let cleanup; (cleanup = this.#cleanups.pop());) await this.#attempt(cleanup)
  }

  async #attempt(step: () => unknown): Promise<void> {
    try {
      await step()
    } catch (error) {
      this.fail(error)
    }
  }
}

/** Runs `body` in a fresh scope under the case's time limit, cleans up, and gives the verdict. */
export async function runCase(
  plan: CasePlan,
  host: Host,
  signal: AbortSignal,
  body: (run: CaseRun) => Promise<void>,
): Promise<Outcome> {
  // A case might never yield to the event loop, and many such cases in a row would use up the time limits of the others.
  await setImmediate()
  signal.throwIfAborted()
  const started = performance.now()
  const run = new CaseRun(plan, host, signal)
  try {
    await run.scope.race(body(run))
    run.scope.deadline.check()
    run.scope.signal.throwIfAborted()
  } catch (error) {
    run.fail(error)
  }
  await run.finish()
  signal.throwIfAborted()

  // A fault of the setup reads the same in every script, so that it is shown once.
  for (const error of run.errors) if (error.kind !== 'setup') maskError(run, error)
  const judged = verdictOf(run, plan)
  const render = (log: Transcript, verbose: boolean): string => run.mask(log.render(verbose))
  return {
    ...judged,
    transcript: judged.errors.length > 0 ? render(run.log, false) : '',
    full: host.verbose ? { preamble: render(run.preamble, true), transcript: render(run.log, true) } : undefined,
    warnings: run.warnings,
    updated: run.updated,
    keptAt: host.keepWork ? (run.workDir ?? run.scope.directory) : undefined,
    duration: performance.now() - started,
  }
}

/** Hides scratch paths in an error. The sides of its diff are masked too, unless they are large or would then be equal. */
export function maskError(run: CaseRun, error: ScriptError): void {
  error.message = run.mask(error.message)
  const sides = [error.actual, error.expected].flatMap((side) =>
    side !== undefined && side.length < LARGEST_MASKED && !isBinary(Buffer.from(side)) ? run.mask(side.toString()) : [],
  )
  if (sides.length === 2 && sides[0] !== sides[1]) [error.actual, error.expected] = sides
}

/** The verdict of a case that has ended, with its `XFAIL` applied. */
export function verdictOf(
  { errors, skipReason }: Pick<CaseRun, 'errors' | 'skipReason'>,
  { file, xfail }: Pick<CasePlan, 'file' | 'xfail'>,
): Pick<Outcome, 'verdict' | 'errors' | 'reason'> {
  if (errors.some((error) => error.kind === 'timeout')) return { verdict: 'timeout', errors }
  if (errors.length > 0) {
    const isExpected = xfail && errors.every((error) => error.kind === 'unmet' || error.kind === 'failed')
    return isExpected ? { verdict: 'xfail', errors, reason: xfail.reason } : { verdict: 'fail', errors }
  }
  if (skipReason !== undefined) return { verdict: 'skip', errors, reason: skipReason }
  if (!xfail) return { verdict: 'pass', errors }
  const message = `XPASS: expected to fail (${xfail.reason}), but it passed; remove the XFAIL header`
  return { verdict: 'xpass', errors: [new ScriptError('unmet', message, { frames: [{ file, line: xfail.line }] })] }
}
