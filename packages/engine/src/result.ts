import type { Outcome } from '@testscript/runtime/case'
import type { ScriptError } from '@testscript/runtime/errors'
import { describeDifference, type Difference } from '@testscript/runtime/text'

/** A `ScriptError` as plain data, with the two sides of its diff cut down to what a report can show. */
export interface Failure extends Pick<ScriptError, 'kind' | 'message' | 'frames' | 'once' | 'colored'> {
  difference?: Difference
}

/** An `Outcome` as plain data, which can cross into another process. */
export interface Result extends Omit<Outcome, 'errors'> {
  errors: Failure[]
  /** Lines about the run as a whole. The user is to see each once, however many results carry it. */
  notes?: string[]
}

export function toFailure({ kind, message, frames, once, colored, actual, expected }: ScriptError): Failure {
  const difference = actual !== undefined && expected !== undefined ? describeDifference(expected, actual) : undefined
  return { kind, message, frames, once, colored, difference }
}

export function toResult(outcome: Outcome): Result {
  return { ...outcome, errors: outcome.errors.map(toFailure) }
}

/** The result of a case that could not be run to its end. */
export function failedResult(failure: Failure): Result {
  return { verdict: 'fail', errors: [failure], transcript: '', warnings: [], updated: [], duration: 0 }
}
