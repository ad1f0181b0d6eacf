import type { Result } from '@testscript/engine'
import type { CaseInfo } from '@testscript/runtime/format'
import type { RunnerTestCase } from 'vitest'
import { toVitestError } from './failure.ts'
import { type CaseMeta, type Provided, TRANSCRIPT_HEADING } from './provided.ts'

/** One attempt at a case, in Vitest's terms. It passed unless it has `skip` or `errors`. */
export interface Report {
  /** For `console.log`. */
  log: string | undefined
  annotations: { message: string; type: 'notice' | 'warning' }[]
  skip?: { note: string | undefined }
  errors?: Error[]
}

/** Turns results into what Vitest understands, for a worker and for the pool alike. One serves many cases. */
export class Reporter {
  readonly #show: Pick<Provided, 'verbose' | 'attachTranscripts'>
  /** For each error that is reported only once, the id of the case that it failed. */
  readonly #firstToFail = new Map<string, string>()

  constructor(show: Pick<Provided, 'verbose' | 'attachTranscripts'>) {
    this.#show = show
  }

  /** Also sets the task's `meta.testscript`. */
  report(task: Pick<RunnerTestCase, 'id' | 'meta' | 'file'>, info: CaseInfo, result: Result): Report {
    const { verdict, errors, reason, transcript, keptAt } = result
    // What an earlier attempt wrote must still be announced after a retry.
    const updated = [...(task.meta.testscript?.updated ?? []), ...result.updated]
    task.meta.testscript = this.#metaOf(info, { ...result, updated })

    const whole = result.full?.transcript ?? transcript
    const log = result.printed || (this.#show.attachTranscripts && whole ? TRANSCRIPT_HEADING + whole : undefined)
    const annotations: Report['annotations'] = []
    if (verdict === 'xfail') annotations.push({ message: `XFAIL: ${reason}`, type: 'notice' })
    for (const message of result.warnings) annotations.push({ message, type: 'warning' })
    if (result.updated.length > 0) annotations.push({ message: `updated ${result.updated.join(', ')}`, type: 'notice' })
    if (keptAt) annotations.push({ message: `work directory: ${keptAt}`, type: 'notice' })

    if (verdict === 'skip') return { log, annotations, skip: { note: reason || undefined } }
    if (verdict === 'pass' || verdict === 'xfail') return { log, annotations }
    const once = errors.find((error) => error.once)?.message
    if (once !== undefined && (this.#firstToFail.get(once) ?? task.id) !== task.id) {
      task.meta.testscript.verdict = 'skip'
      return { log, annotations, skip: { note: undefined } }
    }
    if (once !== undefined) this.#firstToFail.set(once, task.id)
    const thrown = errors.map((error, index) => toVitestError(error, index === 0 ? transcript : '', task.file.filepath))
    return { log, annotations, errors: thrown }
  }

  #metaOf({ reference, shell }: CaseInfo, result: Result): CaseMeta {
    const { verdict, reason, keptAt, coverage, updated, warnings, notes } = result
    const { preamble, transcript: whole } = result.full ?? { transcript: result.transcript }
    const transcript = this.#show.verbose && [preamble, whole].filter(Boolean).join('\n')
    const details = Object.entries({ reference, shell, reason, keptAt, coverage, updated, warnings, notes, transcript })
    return {
      verdict,
      ...Object.fromEntries(details.filter(([, value]) => value && !(Array.isArray(value) && value.length === 0))),
    }
  }
}
