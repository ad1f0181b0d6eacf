import {
  type CaseRun,
  type Ending,
  describeEnding,
  isBinary,
  type Location,
  messageOf,
  type Outcome,
  readRegularFile,
  replaceFile,
  ScriptError,
  type Source,
} from '@testscript/runtime'

/** A script as update mode would like to save it. */
export interface Rewrite {
  source: Source
  /** What changed, such as `section want`. */
  parts: string[]
  at: Location
}

/** How a shell reports that its child could not start (126, 127), or crashed or was killed (SIGILL to SIGKILL, SIGSEGV). */
const NEVER_EXPECTED = new Set([126, 127, 132, 133, 134, 135, 136, 137, 139])

/** Why no script should be taught to expect `output`, if there is a reason. `ending` is that of the last program. */
export function whyNotExpectable(run: CaseRun, output: Buffer, ending: Ending | undefined): string | undefined {
  if (ending && (ending.code === undefined || NEVER_EXPECTED.has(ending.code)))
    return `the program ${describeEnding(ending)}`
  if (isBinary(output)) return 'the output is binary data'
  if (output.includes(run.scope.directory)) {
    return "the output holds the work directory's path, which is different in every run; in .txtar, compare with cmpenv and $WORK, or match and [..]"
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
  rehearse: () => Promise<string | undefined>,
): Promise<Outcome> {
  if (outcome.verdict === 'timeout') return outcome
  const refusal = whyStale(original) ?? (await rehearse()) ?? save(original, rewrite.source.bytes)
  if (refusal === undefined) return { ...outcome, updated: [...outcome.updated, ...rewrite.parts] }
  const error = new ScriptError('broken', `cannot update ${rewrite.parts.join(', ')}: ${refusal}`, {
    frames: [rewrite.at],
  })
  return { ...outcome, verdict: 'fail', errors: [error, ...outcome.errors] }
}

/** The first failure of a rehearsal, in a few words. Where the run `before` it failed too, only one that comes sooner counts. */
export function rehearsalFailure({ verdict, errors }: Outcome, before?: Outcome): string | undefined {
  const lineOf = (error: ScriptError): number => error.frames[0]?.line ?? 0
  const known = before?.errors.map(lineOf) ?? []
  const error = errors.find((each) => !known.includes(lineOf(each)) && lineOf(each) < (known.at(-1) ?? Infinity))
  if (!error || verdict === 'xfail') return undefined
  return `line ${lineOf(error)}: ${error.message.split('\n', 1).join('')}`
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
