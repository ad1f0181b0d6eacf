import { refusalFor, rehearsalError, saveRewrite } from '@testscript/checks'
import { type Host, type Outcome, runCase } from '@testscript/runtime/case'
import type { Format, Source } from '@testscript/runtime/format'
import { checkScript } from './check.ts'
import { DIALECTS } from './dialects/index.ts'
import { type Document, nearMarker, parseDocument } from './document.ts'
import { onlyIncluded } from './includes.ts'
import { interpret, InterpretedScript } from './interpreter.ts'
import { startDrivenScript } from './open.ts'
import type { TxtarSettings } from './options.ts'
import type { Updates } from './update.ts'

export function txtar(options: TxtarSettings): Format {
  const dialect = DIALECTS[options.dialect]

  async function runOnce(
    source: Source,
    host: Host,
    signal: AbortSignal,
    document = parseDocument(source, dialect, host.root),
  ): Promise<{ outcome: Outcome; updates?: Updates }> {
    const { timeout = options.timeout, xfail } = document.headers
    let script: InterpretedScript | undefined
    const outcome = await runCase({ file: source.path, timeout, xfail: xfail[0] }, host, signal, (caseRun) =>
      interpret((script = new InterpretedScript(caseRun, options, document)), document),
    )
    const [error] = outcome.errors
    const nearMiss = error && error.kind !== 'setup' && nearMarker(source, document.sections)
    if (nearMiss) error.message += `\nhint: ${nearMiss.message}`
    return { outcome, updates: script?.updates }
  }

  async function run(document: Document, host: Host, signal: AbortSignal): Promise<Outcome> {
    const { source } = document
    const first = await runOnce(source, host, signal, document)
    const { updates } = first
    let { outcome } = first
    let rewrite = updates?.rewrite(source)
    if (!updates || !rewrite) return outcome
    if (updates.addsSections && outcome.verdict !== 'timeout') {
      // The new sections are files too, which a program may list, and a later line may need.
      const second = await runOnce(rewrite.source, { ...host, keepWork: false }, signal)
      outcome = {
        ...second.outcome,
        keptAt: outcome.keptAt,
        updated: [...new Set([...outcome.updated, ...second.outcome.updated])],
      }
      const more = second.updates?.rewrite(rewrite.source)
      if (more) rewrite = { ...rewrite, source: more.source, parts: [...new Set([...rewrite.parts, ...more.parts])] }
    }
    const rewritten = rewrite.source
    return saveRewrite(source, rewrite, outcome, async () => {
      const rehearsal = await runOnce(rewritten, { ...host, update: false, keepWork: false }, signal)
      const error = rehearsalError(rehearsal.outcome, source.path, outcome)
      return error && refusalFor(error, source.path, 'the script would still fail', updates.adviceOn(error))
    })
  }

  return {
    notTests: (files, root) => onlyIncluded(files, dialect, root),
    parse: (source, root) => [parseDocument(source, dialect, root).info],
    inputs(source, root) {
      const { included, headers } = parseDocument(source, dialect, root)
      return { files: [...included.keys()], declared: headers.inputs }
    },
    check: (source, context) => checkScript(source, dialect, options, context),
    open: (caseRun) => startDrivenScript(caseRun, options),
    load(source, host) {
      const document = parseDocument(source, dialect, host.root)
      return { cases: [{ ...document.info, run: (signal) => run(document, host, signal) }] }
    },
  }
}
