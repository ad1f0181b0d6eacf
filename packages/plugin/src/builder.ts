import path from 'node:path'
import {
  type Case,
  type Condition,
  type ScriptCommand,
  toScriptError,
  type SetupHook,
  statOf,
  uniqueNames,
} from '@testscript/runtime'
import * as vitest from 'vitest'
import { Catalog } from './catalog.ts'
import { readSetupModule, type Setup } from './extensions.ts'
import { notesOn } from './notes.ts'
import { resolveSettings, type Settings } from './options/settings.ts'
import type { Options } from './options/types.ts'
import { UsageError, validateOptions } from './options/validate.ts'
import { Batch } from './worker/batch.ts'
import { toVitestError } from './worker/failure.ts'
import { declareTags, hasEachHooks, workerState } from './worker/internals.ts'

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
      const settings = resolveSettings(options, config.root)
      const own = [...setups]
      vitest.describe(directory, () => registerDirectory(found, settings, own))
    },
  }
  return builder
}

const DIRECTORY_GLOBS = { txtar: ['*.txtar', '*.txt'], sh: ['*.sh'], craftos: ['*.lua'] }

async function registerDirectory(directory: string, settings: Settings, setups: Setup[]): Promise<void> {
  const catalog = await Catalog.create({ ...settings, root: directory }, { defaults: DIRECTORY_GLOBS })
  const paths = await catalog.discover()
  if (paths.length === 0) throw new UsageError(`there are no scripts in ${directory}`)
  const { config } = workerState()
  const formatOf = Object.fromEntries(catalog.scripts)
  const provided = {
    settings,
    formatOf,
    timeout: undefined,
    verbose: false,
    attachTranscripts: false,
    concurrency: undefined,
  }
  const { setup } = settings
  const batch = new Batch(provided, async () =>
    setup ? [readSetupModule(await vitest.vi.importActual(setup), setup), ...setups] : setups,
  )

  const cases: (Case & { path: string; original: Case })[] = []
  for (const file of paths) {
    try {
      for (const each of (await batch.file(file).load()).cases) cases.push({ ...each, path: file, original: each })
    } catch (error) {
      vitest.test(path.basename(file), () => Promise.reject(toVitestError(toScriptError(error), '', '')))
    }
  }
  declareTags(config)
  const named = uniqueNames(
    cases.map((each) => ({ ...each, suite: [], name: [...(each.suite ?? []), each.name].join(' > ') })),
  )
  for (const { name, tier, pending, path: file, original } of named) {
    vitest.test(name, { tags: [tier], timeout: 0, concurrent: true, skip: pending }, async (context) => {
      const outcome = await batch.outcomeOf(file, original, context)
      for (const { text, isWarning } of notesOn(file, outcome)) console[isWarning ? 'warn' : 'info'](text)
      await batch.reporter.report(context, original, outcome)
    })
  }

  // Vitest runs only five concurrent cases at a time, which would leave scripts that wait in a queue.
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads the fixtures that a hook wants from this pattern
  vitest.beforeAll(({}, suite) => {
    if (process.env.VITEST_MODE === 'WATCH')
      (suite.file.meta.testscriptBuilders ??= []).push({ directory, settings, formatOf })
    if (!batch.mayRunAhead || hasEachHooks(vitest, suite)) return
    const running = new Set(suite.tasks.filter(({ mode }) => mode === 'run').map(({ name }) => name))
    const chosen = new Set(named.filter(({ name }) => running.has(name)).map(({ original }) => original))
    for (const file of paths) batch.file(file).startAhead((each) => chosen.has(each))
  })
  vitest.afterAll(() => Promise.all(paths.map((file) => batch.release(file))), 0)
}
