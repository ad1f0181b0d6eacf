import path from 'node:path'
import {
  Catalog,
  type Options,
  loadSetupModule,
  resolveSettings,
  type Settings,
  type Setup,
  UsageError,
  validateOptions,
} from '@testscript/engine'
import { statOf } from '@testscript/runtime/files'
import { uniqueNames } from '@testscript/runtime/format'
import type { Condition, ScriptCommand, SetupHook } from '@testscript/runtime/script'
import { Scheduler } from '@testscript/runtime/time'
import pLimit from 'p-limit'
import * as vitest from 'vitest'
import { Reporter } from '../shared/report.ts'
import { declareTags } from '../shared/support.ts'
import { workerState } from './internals.ts'
import { createLoader, openScript, printNotes, runTest } from './run.ts'

/** Describes a directory of scripts. Nothing is registered until `execute`. */
export interface Builder {
  /** Adds a hook that runs before the first line of each script, under its time limit. */
  setup(hook: SetupHook): Builder
  /** Adds a command. It is looked up before registered programs and built-ins. */
  command(name: string, command: ScriptCommand): Builder
  /** Adds a condition, for `[name]`. */
  condition(name: string, condition: Condition): Builder
  /** Registers each script as a concurrent case of the current test file. */
  execute(): void
}

/**
 * Runs the `*.txtar`, `*.txt` and annotated `*.sh` files of a directory from an ordinary test file. It needs no plugin.
 * The directory is relative to the project's root or, if there is none such, to the test file.
 *
 * @example
 * run('testdata', { bin: { greet: './src/cli.ts' } })
 *   .setup((script) => script.setEnv('REGION', 'eu'))
 *   .execute()
 */
export function run(directory: string, options: Options = {}): Builder {
  validateOptions(options)
  const setups: Setup[] = []
  const add = (setup: Setup): Builder => {
    setups.push(setup)
    return builder
  }
  const builder: Builder = {
    setup: (hook) => add({ setup: hook }),
    command: (name, command) => add({ commands: { [name]: command } }),
    condition: (name, condition) => add({ conditions: { [name]: condition } }),
    execute() {
      const { config, filepath } = workerState()
      const places = [config.root, path.dirname(filepath)].map((base) => path.resolve(base, directory))
      const found = places.find((place) => statOf(place)?.isDirectory())
      if (!found) throw new UsageError(`there is no directory ${places[0]}`)
      // Vitest has made globals of the names in `define`, and keeps their values.
      const code = Object.entries(config.defines).map(([name, value]) => [name, JSON.stringify(value)] as const)
      const settings = { ...resolveSettings(options, config.root), define: Object.fromEntries(code) }
      const own = [...setups]
      vitest.describe(directory, () => registerDirectory(found, settings, own))
    },
  }
  return builder
}

async function registerDirectory(directory: string, settings: Settings, setups: Setup[]): Promise<void> {
  const catalog = await Catalog.create(
    { ...settings, root: directory },
    { isDirectory: true, projectRoot: settings.root },
  )
  await catalog.discover()
  if (catalog.scripts.size === 0) throw new UsageError(`there are no scripts in ${directory}`)
  const { setup } = settings
  const loader = createLoader({ settings }, async () =>
    setup ? [await loadSetupModule(vitest.vi.importActual(setup), setup), ...setups] : setups,
  )
  const reporter = new Reporter({})
  // Vitest's limit on concurrent cases may be more than the processors can bear.
  const scheduler = new Scheduler()

  const cases = []
  for (const [file, format] of [...catalog.scripts].sort(([a], [b]) => (a < b ? -1 : 1))) {
    try {
      const script = await openScript(loader, { file, format }, '')
      // The cases of one file never overlap.
      const oneAtATime = pLimit(1)
      vitest.afterAll(() => script.close?.(), 0)
      for (const [index, info] of script.cases.entries()) {
        const run = (signal: AbortSignal) => oneAtATime(() => scheduler.run(() => script.run(index, signal)))
        cases.push({ ...info, suite: [], name: [...(info.suite ?? []), info.name].join(' > '), file, run })
      }
    } catch (error) {
      vitest.test(path.basename(file), () => Promise.reject(error))
    }
  }
  declareTags(workerState().config)
  for (const each of uniqueNames(cases)) {
    vitest.test(each.name, { tags: [each.tier], timeout: 0, concurrent: true, skip: each.pending }, (context) =>
      runTest(context, reporter, each, async (signal) => {
        const result = await each.run(signal)
        printNotes(each.file, result)
        return result
      }),
    )
  }

  if (process.env.VITEST_MODE !== 'WATCH') return
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads the fixtures that a hook wants from this pattern
  vitest.beforeAll(({}, { file }) => {
    ;(file.meta.testscriptBuilders ??= []).push({ directory, settings, formatOf: Object.fromEntries(catalog.scripts) })
  })
}
