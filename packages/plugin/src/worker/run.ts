import { setMaxListeners } from 'node:events'
import { type OpenScript, type Result, type ScriptFile, ScriptLoader, type Setup, toFailure } from '@testscript/engine'
import { toScriptError } from '@testscript/runtime/errors'
import type { CaseInfo } from '@testscript/runtime/format'
import type { TestContext } from 'vitest'
import { toVitestError } from '../shared/failure.ts'
import { notesOn } from '../shared/notes.ts'
import { type Provided, runOptionsOf } from '../shared/provided.ts'
import type { Reporter } from '../shared/report.ts'
import { checkVersion } from '../shared/support.ts'
import { hostVariables } from '../shared/variables.ts'
import { askVite, workerState } from './internals.ts'

// What the generated module and the builder share.

/** Stands for the cases of a file that was cancelled while it loaded. */
const CANCELLED: OpenScript = {
  cases: [{ name: 'cancelled', line: 1, tier: 'basic', pending: true }],
  run: () => Promise.reject(),
}

/** Opens scripts in this worker, for the run that it is part of. */
export function createLoader(provided: Provided, setups: () => Promise<Setup[]>): ScriptLoader {
  checkVersion()
  const { config, providedContext } = workerState()
  const variables = () => hostVariables(process.env, config.env, provided.overwritten)
  return new ScriptLoader(provided.settings, runOptionsOf(provided, config, providedContext), {
    askVite,
    setups,
    variables,
  })
}

/** Opens a script while Vitest collects `module`, or throws what Vitest is to report. */
export async function openScript(loader: ScriptLoader, script: ScriptFile, module: string): Promise<OpenScript> {
  const cancel = new AbortController()
  setMaxListeners(0, cancel.signal)
  workerState().onCancel(() => cancel.abort())
  try {
    return await loader.open(script, cancel.signal)
  } catch (error) {
    if (cancel.signal.aborted) return CANCELLED
    throw toVitestError(toFailure(toScriptError(error)), '', module)
  }
}

/** The body of a test: runs a case, and ends as its result says. */
export async function runTest(
  context: TestContext,
  reporter: Reporter,
  info: CaseInfo,
  run: (signal: AbortSignal) => Promise<Result>,
): Promise<void> {
  // Vitest runs even a skipped test if it is chosen by its line.
  if (info.pending) context.skip()
  const { log, annotations, skip, errors } = reporter.report(context.task, info, await run(context.signal))
  if (log) console.log(log)
  for (const { message, type } of annotations) await context.annotate(message, type)
  if (skip) context.skip(skip.note)
  // Vitest reports each member of a thrown array.
  if (errors) throw errors
}

/** Prints a case's updates and warnings, for the cases of an ordinary test file, which the plugin's summary leaves out. */
export function printNotes(file: string, result: Result): void {
  for (const { text, isWarning } of notesOn(file, result)) console[isWarning ? 'warn' : 'info'](text)
}
