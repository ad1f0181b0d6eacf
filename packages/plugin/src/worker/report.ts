import type { CaseInfo, Outcome } from '@testscript/runtime'
import type { TestContext } from 'vitest'
import { type CaseMeta, type Provided, TRANSCRIPT_HEADING } from '../provided.ts'
import { toVitestError } from './failure.ts'
import { pinDuration } from './internals.ts'

/** Turns outcomes into what Vitest understands: a return, a skip or errors. One serves a whole batch. */
export class Reporter {
  readonly #show: Pick<Provided, 'verbose' | 'attachTranscripts'>
  /** For each error that is reported only once, the id of the case that it failed. */
  readonly #firstToFail = new Map<string, string>()

  constructor(show: Pick<Provided, 'verbose' | 'attachTranscripts'>) {
    this.#show = show
  }

  async report(context: TestContext, info: CaseInfo, outcome: Outcome): Promise<void> {
    const { task } = context
    const { verdict, errors, reason, transcript } = outcome
    // What an earlier attempt wrote must still be announced after a retry.
    const updated = [...(task.meta.testscript?.updated ?? []), ...outcome.updated]
    task.meta.testscript = this.#metaOf(info, { ...outcome, updated })
    pinDuration(task, outcome.duration)

    const whole = outcome.full?.transcript ?? transcript
    if (outcome.printed) console.log(outcome.printed)
    else if (this.#show.attachTranscripts && whole) console.log(TRANSCRIPT_HEADING + whole)
    if (verdict === 'xfail') await context.annotate(`XFAIL: ${reason}`)
    for (const warning of outcome.warnings) await context.annotate(warning, 'warning')
    if (outcome.updated.length > 0) await context.annotate(`updated ${outcome.updated.join(', ')}`)
    if (outcome.keptAt) await context.annotate(`work directory: ${outcome.keptAt}`)

    if (verdict === 'skip') context.skip(reason || undefined)
    if (verdict === 'pass' || verdict === 'xfail') return
    const once = errors.find((error) => error.once)?.message
    if (once !== undefined && (this.#firstToFail.get(once) ?? task.id) !== task.id) {
      task.meta.testscript.verdict = 'skip'
      context.skip()
    }
    if (once !== undefined) this.#firstToFail.set(once, task.id)
    // Vitest reports each member of a thrown array.
    throw errors.map((error, index) => toVitestError(error, index === 0 ? transcript : '', task.file.filepath))
  }

  #metaOf({ reference, shell }: CaseInfo, outcome: Outcome): CaseMeta {
    const { verdict, reason, keptAt, coverage, updated, warnings } = outcome
    const { preamble, transcript: whole } = outcome.full ?? { transcript: outcome.transcript }
    const transcript = this.#show.verbose && [preamble, whole].filter(Boolean).join('\n')
    const details = Object.entries({ reference, shell, reason, keptAt, coverage, updated, warnings, transcript })
    return {
      verdict,
      ...Object.fromEntries(details.filter(([, value]) => value && !(Array.isArray(value) && value.length === 0))),
    }
  }
}
