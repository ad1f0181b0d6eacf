import { checkRecords, type Refusal, refusalFor, rehearsalError, type Rewrite, saveRewrite } from '@testscript/checks'
import { type Host, type Outcome, runCase } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import { type CaseInfo, type Format, uniqueNames } from '@testscript/runtime/format'
import { NO_TEST_HEADER } from './definition.ts'
import { parseShDocument, type ShDocument } from './document.ts'
import { isTest, whyNotTest } from './headers.ts'
import type { ShSettings } from './options.ts'
import { runShTest, type ShTest } from './run.ts'
import { directiveFor, locateShell, ownShell, parseShell } from './shell.ts'
import { listChecks } from './tiers.ts'

export function sh(options: ShSettings): Format {
  function casesOf({ info }: ShDocument): CaseInfo[] {
    const { shells } = options
    if (shells.length <= 1) return [{ ...info, shell: shells[0] }]
    return uniqueNames(shells.map((shell) => ({ ...info, shell, name: `${info.name} [${shell}]` })))
  }

  async function run(test: ShTest, host: Host, signal: AbortSignal): Promise<{ outcome: Outcome; rewrite?: Rewrite }> {
    const { source, common } = test.document
    const xfail = directiveFor(common.xfail, test.shell ?? ownShell(source.bytes), host.root)
    const plan = { file: source.path, timeout: common.timeout ?? options.timeout, xfail }
    let rewrite: Rewrite | undefined
    const outcome = await runCase(
      plan,
      host,
      signal,
      async (caseRun) => void (rewrite = await runShTest(caseRun, test)),
    )
    return { outcome, rewrite }
  }

  /** New expectations must hold under every shell, or one run would undo another's. */
  async function rehearse(
    document: ShDocument,
    first: ShTest,
    host: Host,
    signal: AbortSignal,
  ): Promise<Refusal | undefined> {
    const others = options.shells
      .filter((label) => label !== first.shell?.label)
      .map((label) => parseShell(label, host.root))
    // New headers move the lines below them, which only a test that reads LINENO can tell.
    const fromMemory = document.source.bytes.includes('LINENO')
    for (const shell of [first.shell, ...others]) {
      const { outcome } = await run(
        { ...first, document, shell, fromMemory },
        { ...host, update: false, keepWork: false },
        signal,
      )
      const { path } = document.source
      const error = rehearsalError(outcome, path)
      if (!error) continue
      const disagreement = `the shells disagree: what ${first.shell?.label} gave would fail under ${shell?.label}`
      return refusalFor(error, path, shell === first.shell ? 'the test would still fail' : disagreement)
    }
    return undefined
  }

  return {
    isTest,
    whyNotTest,
    parse: (source) => (isTest(source.bytes) ? casesOf(parseShDocument(source, options.strictHeaders)) : []),
    inputs(source, root) {
      const { shells, strictHeaders } = options
      const used = shells.length > 0 ? shells.map((label) => parseShell(label, root)) : [ownShell(source.bytes)]
      const files = used.flatMap((shell) => locateShell(shell, root) ?? [])
      return { files, declared: parseShDocument(source, strictHeaders).common.inputs }
    },
    check(source) {
      const { problems, headers } = parseShDocument(source, options.strictHeaders)
      return [...problems, ...checkRecords(source.path, listChecks(headers))]
    },
    load(source, host) {
      // An editor may hand over any file, and a test may have lost its headers since it was found.
      if (!isTest(source.bytes)) {
        const message = `this file is not run, since ${NO_TEST_HEADER}`
        throw new ScriptError('broken', message, { frames: [{ file: source.path, line: 1 }] })
      }
      let document = parseShDocument(source, options.strictHeaders)
      const runUnder = async (label: string | undefined, signal: AbortSignal): Promise<Outcome> => {
        const test = {
          document,
          cwd: options.cwd,
          shell: label === undefined ? undefined : parseShell(label, host.root),
        }
        const { outcome, rewrite } = await run(test, host, signal)
        if (!rewrite) return outcome
        const rewritten = parseShDocument(rewrite.source, options.strictHeaders)
        const saved = await saveRewrite(document.source, rewrite, outcome, () =>
          rehearse(rewritten, test, host, signal),
        )
        if (saved.updated.length > outcome.updated.length) document = rewritten
        return saved
      }
      return { cases: casesOf(document).map((info) => ({ ...info, run: (signal) => runUnder(info.shell, signal) })) }
    },
  }
}
