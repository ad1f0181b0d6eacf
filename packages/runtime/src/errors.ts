/** A place in a file. Lines and columns count from 1; line 0 means "before the first line". */
export interface Location {
  file: string
  line: number
  column?: number
}

/**
 * Why a case failed. The kind decides whether `!` or XFAIL can turn the failure into an expected one.
 *
 * - `unmet`: a check did not hold. Both `!` and XFAIL accept it.
 * - `failed`: an operation could not be done, such as reading a file. XFAIL accepts it.
 * - `unstarted`: a program could not start. `!` accepts it.
 * - `broken`: the script was not understood, or went past a limit. It always fails the case.
 * - `setup`: something that many scripts need is missing or did not build. It always fails the case, and is reported
 *   without the script's line or transcript, so that it shows once however many scripts it fails.
 * - `timeout`: time ran out. It always fails the case.
 */
export type FailureKind = 'unmet' | 'failed' | 'unstarted' | 'broken' | 'setup' | 'timeout'

export interface FailureDetails {
  /** Innermost first. The first one gets the code frame. */
  frames?: Location[]
  /** With `expected`, the two sides of a diff. */
  actual?: Buffer | string
  expected?: Buffer | string
  /** Of all the cases that fail with this message, the first is reported as failed and the others as skipped. */
  once?: boolean
}

/** The one kind of failure that formats report. */
export class ScriptError extends Error {
  override name = 'ScriptError'
  kind: FailureKind
  frames: Location[]
  actual: Buffer | string | undefined
  expected: Buffer | string | undefined
  readonly once: boolean
  /** Parts of the transcript that a reporter with colours can show better. */
  readonly colored: { plain: string; colored: string }[] = []

  constructor(kind: FailureKind, message: string, details: FailureDetails = {}) {
    super(message)
    this.kind = kind
    this.frames = details.frames ?? []
    this.actual = details.actual
    this.expected = details.expected
    this.once = details.once ?? false
  }
}

/** Something wrong in a script that shows without running it. */
export interface Problem {
  line: number
  message: string
  /** The script runs, but probably does not do what its author meant. */
  warning?: boolean
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `code` of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const { code } = Object(error) as { code?: unknown }
  return typeof code === 'string' ? code : undefined
}

/** A refused system call is a failed operation. Any other unforeseen error is `broken`, so that it always fails the case. */
export function toScriptError(error: unknown): ScriptError {
  if (error instanceof ScriptError) return error
  return new ScriptError(error instanceof Error && 'syscall' in error ? 'failed' : 'broken', messageOf(error))
}
