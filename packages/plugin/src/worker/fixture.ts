import {
  DEFAULT_FORMAT,
  formatLoader,
  loadSetupModule,
  resolveSettings,
  type ScriptLoader,
  toResult,
} from '@testscript/engine'
import { type CaseRun, runCase } from '@testscript/runtime/case'
import { ScriptError } from '@testscript/runtime/errors'
import type { DrivenScript } from '@testscript/runtime/format'
import * as vitest from 'vitest'
import { type Provided, PROVIDED_KEY } from '../shared/provided.ts'
import { Reporter } from '../shared/report.ts'
import { workerState } from './internals.ts'
import { createLoader, printNotes } from './run.ts'
import { type TestScript, TestScriptCalls } from './test-script.ts'

/** Vitest has timed the test out or cancelled it, and reports that itself. */
const STOPPED = new ScriptError('setup', 'the test has been stopped')

/** By test file, since a worker that is not isolated serves many, and in watch mode outlives a change to a program. */
const loaders = new WeakMap<object, ScriptLoader>()

function loaderFor(file: vitest.RunnerTestFile, provided: Provided): ScriptLoader {
  const known = loaders.get(file)
  if (known) return known
  const { settings } = provided
  const { setup } = settings
  if (process.env.VITEST_MODE === 'WATCH') (file.meta.testscriptBuilders ??= []).push({ settings })
  const loader = createLoader(provided, async () =>
    setup ? [await loadSetupModule(vitest.vi.importActual(setup), setup)] : [],
  )
  loaders.set(file, loader)
  return loader
}

async function openerFor({ settings }: Provided): Promise<(run: CaseRun) => Promise<DrivenScript>> {
  // The fixture works even where the search for files of its format is turned off.
  const load = formatLoader(settings.formats[DEFAULT_FORMAT] ? settings : resolveSettings({}, settings.root))
  const { open } = await load(DEFAULT_FORMAT)
  if (!open) throw new Error(`the ${DEFAULT_FORMAT} format cannot be driven from a test file`)
  return open
}

async function provideScript(context: vitest.TestContext, use: (script: TestScript) => Promise<void>): Promise<void> {
  const { task, signal } = context
  const { config, providedContext } = workerState()
  const provided = providedContext[PROVIDED_KEY] ?? { settings: resolveSettings({}, config.root) }
  const [host, open] = await Promise.all([loaderFor(task.file, provided).host(), openerFor(provided)])
  signal.throwIfAborted()
  const earlierErrors = task.result?.errors?.length ?? 0
  let caseRun: CaseRun | undefined
  let using: Promise<void> | undefined

  // The test's own time limit is the only one. A text in a test file cannot be rewritten, so `-u` does not apply.
  const plan = { file: task.file.filepath, timeout: 0 }
  const outcome = await runCase(plan, { ...host, update: false }, new AbortController().signal, async (run) => {
    caseRun = run
    signal.addEventListener('abort', () => run.scope.abort(STOPPED))
    const calls = new TestScriptCalls(await open(run), context)
    await (using = use(calls.script))
    calls.refuseUnfinished()
  })
  // Stopped during its setup hooks, the test has nothing more to report.
  if (!using) signal.throwIfAborted()
  await using

  const errors = outcome.errors.filter((error) => error !== STOPPED)
  const failure = task.result?.errors?.[earlierErrors]
  const transcript = caseRun?.mask(caseRun.log.render(false))
  if (failure && transcript) {
    failure.message += `\n\n${transcript}`
    failure.stack &&= `${failure.stack}\n\n${transcript}`
  }
  const verdict = errors.length > 0 ? outcome.verdict : using ? 'pass' : 'skip'
  const result = {
    ...toResult({ ...outcome, errors, verdict, transcript: failure ? '' : outcome.transcript }),
    notes: [...host.programs.values()].flatMap((program) => program.notes ?? []),
  }
  printNotes(task.file.name, result)
  const report = new Reporter(provided).report(task, { name: task.name, line: 1, tier: 'basic' }, result)
  if (report.log) console.log(report.log)
  if (report.skip) context.skip(report.skip.note)
  if (!using) throw report.errors
  // Vitest would report twice what a fixture's teardown throws.
  if (report.errors) context.onTestFinished(() => Promise.reject(report.errors))
}

/**
 * Vitest's `test`, with the fixture `script`: a script with a directory of its own, and the plugin's `bin`, `env` and
 * setup module.
 *
 * @example
 * test('greets', async ({ script }) => {
 *   await script.exec('greet', ['Ada'])
 *   expect(script.stdout).toBe('Hello, Ada!\n')
 * })
 */
export const test: vitest.TestAPI<{ script: TestScript }> = vitest.test.extend<{ script: TestScript }>({
  // Vitest reads the fixtures that a fixture wants from this pattern.
  script: ({ task }, use) => provideScript(task.context, use),
})
