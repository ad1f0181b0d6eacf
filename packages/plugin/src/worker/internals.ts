import { UsageError } from '@testscript/engine'
import type * as vitest from 'vitest'
import { missingInternal } from '../shared/support.ts'

// Every use of a Vitest internal in a worker. test/internals.test.ts lists the test that pins each.

/** The running Vitest's own exports, which need not be the copy that this package would resolve. */
export type VitestApi = typeof vitest

export interface WorkerState {
  config: vitest.SerializedConfig
  /** The file that is being collected or run. */
  filepath: string
  /** What `inject` reads. */
  providedContext: Partial<vitest.ProvidedContext>
  rpc: { resolve: (id: string, importer: string, environment: string) => Promise<{ file: string } | null> }
  onCancel: (listener: () => void) => unknown
}

const NEEDED = ['config', 'filepath', 'providedContext', 'rpc', 'onCancel']

export function workerState(): WorkerState {
  const state = Reflect.get(globalThis, '__vitest_worker__') as WorkerState | undefined
  if (!state) throw new UsageError('this can be used only in a test file that Vitest runs in Node')
  const missing = NEEDED.find((name) => !(name in state))
  if (missing) throw missingInternal(`__vitest_worker__.${missing}`)
  return state
}

/** Places the case or group that was registered last on a line of the script, rather than where the call stands. */
export function placeLastTask(api: VitestApi, line: number): void {
  const last = api.TestRunner.getCurrentSuite().tasks.at(-1)
  const task = last?.type === 'collector' ? last.suite : last
  if (task) task.location = { line: Math.max(line, 1), column: 1 }
}

/** The file that an import would mean to the project's Vite server. */
export async function askVite(specifier: string, importer: string): Promise<string | undefined> {
  return (await workerState().rpc.resolve(specifier, importer, 'ssr'))?.file
}
