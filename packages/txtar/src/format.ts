import { rehearsalFailure, saveRewrite } from '@testscript/checks'
import { type Format, type Host, type Outcome, runCase, type Source } from '@testscript/runtime'
import { checkScript } from './check.ts'
import { DIALECTS } from './dialects/index.ts'
import { type Document, nearMarker, parseDocument } from './document.ts'
import { interpret } from './interpreter.ts'
import type { TxtarOptions } from './options.ts'
import { TxtarScript } from './script.ts'

export function txtar(options: TxtarOptions): Format {
  const dialect = DIALECTS[options.dialect]

  async function run(source: Source, document: Document, host: Host, signal: AbortSignal): Promise<Outcome> {
    const { timeout = options.timeout, xfail } = document.headers
    let script: TxtarScript | undefined
    const outcome = await runCase({ file: source.path, timeout, xfail: xfail[0] }, host, signal, (caseRun) =>
      interpret((script = new TxtarScript(caseRun, dialect, document)), document, options),
    )
    const [error] = outcome.errors
    const slip = error && error.kind !== 'setup' && nearMarker(source, document.sections)
    if (slip) error.message += `\nhint: ${slip.message}`
    const rewrite = script?.updates.rewrite(source)
    if (!rewrite) return outcome
    return saveRewrite(source, rewrite, outcome, async () => {
      const again = parseDocument(rewrite.source, dialect)
      const rehearsal = await run(rewrite.source, again, { ...host, update: false, keepWork: false }, signal)
      const failure = rehearsalFailure(rehearsal, outcome)
      return failure && `the script would still fail, at ${failure}`
    })
  }

  return {
    parse: (source) => [parseDocument(source, dialect).info],
    inputs: (source) => ({ files: [], declared: parseDocument(source, dialect).headers.inputs }),
    check: (source, context) => checkScript(source, dialect, options, context),
    load(source, host) {
      const document = parseDocument(source, dialect)
      return { cases: [{ ...document.info, run: (signal) => run(source, document, host, signal) }] }
    },
  }
}
