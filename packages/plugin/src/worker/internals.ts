import { TIERS } from '@testscript/runtime'
import type * as vitest from 'vitest'

// Every use of a Vitest internal in a worker. test/internals.test.ts lists the test that pins each.

/** The running Vitest's own exports, which need not be the copy that this package would resolve. */
export type VitestApi = typeof vitest

/** One file of the batch that this worker was given, with what narrows the choice of its cases. */
interface FileSpecification {
  filepath: string
  testLocations?: number[]
  testNamePattern?: RegExp
  testIds?: string[]
  testNames?: unknown[]
  testTagsFilter?: string[]
}

export interface WorkerState {
  /** A new object for each batch. */
  ctx: { files: FileSpecification[] }
  config: vitest.SerializedConfig
  /** The file that is being collected or run. */
  filepath: string
  /** What `inject` reads. */
  providedContext: Partial<vitest.ProvidedContext>
  rpc: { resolve: (id: string, importer: string, environment: string) => Promise<{ file: string } | null> }
  onCancel: (listener: () => void) => unknown
}

export function workerState(): WorkerState {
  return Reflect.get(globalThis, '__vitest_worker__') as WorkerState
}

/** Whether the file's cases are chosen by the run's general filters alone. */
export function isUnfiltered({
  testLocations,
  testNamePattern,
  testIds,
  testNames,
  testTagsFilter,
}: FileSpecification): boolean {
  return !testLocations?.length && !testNamePattern && !testIds && !testNames && !testTagsFilter
}

/** Places the case or group that was registered last on a line of the script, rather than where the call stands. */
export function placeLastTask(api: VitestApi, line: number): void {
  const last = api.TestRunner.getCurrentSuite().tasks.at(-1)
  const task = last?.type === 'collector' ? last.suite : last
  if (task) task.location = { line: Math.max(line, 1), column: 1 }
}

/** Vitest times how long a case was awaited, which for one that was started ahead is not how long it took. */
export function pinDuration(task: vitest.RunnerTask, duration: number): void {
  if (task.result)
    Object.defineProperty(task.result, 'duration', {
      get: () => duration,
      set() {},
      enumerable: true,
      configurable: true,
    })
}

/** Whether hooks must run around each case of this suite, so that none may be started ahead of its turn. */
export function hasEachHooks(api: VitestApi, suite: vitest.RunnerTestSuite): boolean {
  const { beforeEach, afterEach, aroundEach } = api.TestRunner.getSuiteHooks(suite)
  const parent = suite.suite ?? (suite.file === suite ? undefined : suite.file)
  return (
    beforeEach.length + afterEach.length + aroundEach.length > 0 || (parent !== undefined && hasEachHooks(api, parent))
  )
}

/** Declares the tiers as tags, since Vitest refuses a tag that its config does not list. */
export function declareTags({ tags }: Pick<vitest.SerializedConfig, 'tags'>): void {
  for (const tier of TIERS) if (!tags.some(({ name }) => name === tier)) tags.push({ name: tier })
}

/** The file that an import would mean to the project's Vite server. */
export async function askVite(specifier: string, importer: string): Promise<string | undefined> {
  return (await workerState().rpc.resolve(specifier, importer, 'ssr'))?.file
}
