import type { CaseRun, Outcome } from '@testscript/runtime/case'
import { type FailureDetails, type Location, messageOf, ScriptError } from '@testscript/runtime/errors'
import { readRegularFile, replaceFile } from '@testscript/runtime/files'
import type { Source } from '@testscript/runtime/format'
import { describeEnding, type Ending } from '@testscript/runtime/process'
import { isBinary } from '@testscript/runtime/text'

/** A script as update mode would like to save it. */
export interface Rewrite {
  source: Source
  /** What changed, such as `section want`. */
  parts: string[]
  at: Location
}

/** Why a rewrite is not saved, with the diff that shows it. */
export interface Refusal extends FailureDetails {
  reason: string
}

/** How a shell reports that its child could not start (126, 127), or crashed or was killed (SIGILL to SIGKILL, SIGSEGV). */
const NEVER_EXPECTED = new Set([126, 127, 132, 133, 134, 135, 136, 137, 139])
/** From here up, a status is how Windows reports a crash or a missing library. No other system has such a status. */
const FIRST_CRASH = 0xc0000000

/** Why no script should be taught to expect `output`, if there is a reason. `ending` is that of the last program. */
export function whyNotExpectable(
  run: CaseRun,
  output: Buffer,
  ending: Ending | undefined,
  forPath = 'write [..] for it',
): string | undefined {
  if (ending && (ending.code === undefined || NEVER_EXPECTED.has(ending.code) || ending.code >= FIRST_CRASH))
    return `the program ${describeEnding(ending)}`
  if (isBinary(output)) return 'the output is binary data'
  if (output.includes(run.scope.directory)) {
    return `the output holds the work directory's path, which is different in every run; ${forPath}`
  }
  return undefined
}

/**
 * Saves a rewritten script, and amends the outcome of the run that proposed it. `rehearse` first runs
 * the new text, and gives the reason why it would not pass next time, if there is one.
 */
export async function saveRewrite(
  original: Source,
  rewrite: Rewrite,
  outcome: Outcome,
  rehearse: () => Promise<Refusal | undefined>,
): Promise<Outcome> {
  if (outcome.verdict === 'timeout') return outcome
  const refusal = whyStale(original) ?? (await rehearse()) ?? save(original, rewrite.source.bytes)
  if (refusal === undefined) return { ...outcome, updated: [...outcome.updated, ...rewrite.parts] }
  const { reason, ...sides } = typeof refusal === 'string' ? { reason: refusal } : refusal
  const error = new ScriptError('broken', `cannot update ${rewrite.parts.join(', ')}: ${reason}`, {
    frames: [rewrite.at],
    ...sides,
  })
  return { ...outcome, verdict: 'fail', errors: [error, ...outcome.errors] }
}

/** The first failure of a rehearsal. Where the run `before` it failed too, only one that comes sooner counts. */
export function rehearsalError({ verdict, errors }: Outcome, file: string, before?: Outcome): ScriptError | undefined {
  const lineOf = (error: ScriptError): number => error.frames.find((frame) => frame.file === file)?.line ?? 0
  const known = before?.errors.map(lineOf) ?? []
  const error = errors.find((each) => !known.includes(lineOf(each)) && lineOf(each) < (known.at(-1) ?? Infinity))
  return verdict === 'xfail' ? undefined : error
}

/** A refusal for a failure in a rehearsal. `lead` and the failure's line and headline make its reason. */
export function refusalFor(error: ScriptError, file: string, lead: string, advice = ''): Refusal {
  const { frames, actual, expected, message } = error
  const line = frames.find((frame) => frame.file === file)?.line ?? 0
  return { reason: `${lead}, at line ${line}: ${message.split('\n', 1).join('')}${advice}`, actual, expected }
}

function whyStale({ path, bytes }: Source): string | undefined {
  try {
    return readRegularFile(path).equals(bytes) ? undefined : 'the file has changed since it was read'
  } catch (error) {
    return messageOf(error)
  }
}

function save(original: Source, bytes: Buffer): string | undefined {
  try {
    const stale = whyStale(original)
    if (stale === undefined) replaceFile(original.path, bytes)
    return stale
  } catch (error) {
    return `the file cannot be written (${messageOf(error)})`
  }
}
