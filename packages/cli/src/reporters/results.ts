import type { CaseMeta } from '@testscript/plugin'
import type { Outcome } from '@testscript/runtime/case'
import { relativePath } from '@testscript/runtime/files'
import type { TestModule } from 'vitest/node'

/** How a case went, or a file that failed as a whole. */
export interface CaseReport extends Omit<CaseMeta, 'verdict'> {
  verdict: Outcome['verdict']
  /** Relative to the current directory. */
  file: string
  /** It is undefined for a whole file. */
  name?: string
  duration?: number
  /** The first line of each error. */
  problems: string[]
}

/** The results of one script. Cases that the filters left out have none. */
export function resultsOf(module: TestModule): CaseReport[] {
  const file = relativePath(process.cwd(), module.moduleId)
  const headlines = (errors: readonly { message: string }[] = []): string[] =>
    errors.map(({ message }) => message.split('\n', 1).join(''))
  const cases = [...module.children.allTests()].flatMap((test): CaseReport[] => {
    const meta = test.meta().testscript
    const { state, errors } = test.result()
    if (!meta && state !== 'failed') return []
    const problems = state === 'failed' ? headlines(errors) : []
    // Vitest has the last word, as when a hook fails a case that had passed.
    const verdict =
      !meta || (state === 'failed' && ['pass', 'xfail', 'skip'].includes(meta.verdict)) ? 'fail' : meta.verdict
    return [{ ...meta, verdict, file, name: test.fullName, duration: test.diagnostic()?.duration, problems }]
  })
  return module.errors().length > 0
    ? [{ verdict: 'fail', file, problems: headlines(module.errors()) }, ...cases]
    : cases
}
