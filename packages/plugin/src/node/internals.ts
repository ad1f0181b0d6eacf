import { devNull } from 'node:os'
import type { Plugin, UserConfig } from 'vite'
import type { RunnerTask } from 'vitest'
import type { TestModule, TestProject, TestSequencer, Vitest } from 'vitest/node'
import type { CoverageMap } from '../coverage/merge.ts'
import { missingInternal } from '../shared/support.ts'

// Every use of a Vitest internal in the main process. test/internals.test.ts lists the test that pins each.

/** Gives `target` as a `T`, once it is seen to have these members. `name` is what Vitest's source calls it. */
function checked<T>(target: object | undefined, name: string, ...members: (keyof T & string)[]): T {
  const missing = members.find((member) => !target || !(member in target))
  if (missing) throw missingInternal(`${name}.${missing}`)
  return target as T
}

function hasPlugin(config: UserConfig, name: RegExp): boolean {
  const plugins = ((config.plugins ?? []) as unknown[]).flat(Infinity) as (Plugin | undefined)[]
  return plugins.some((plugin) => name.test(plugin?.name ?? ''))
}

/** Whether it is Vitest that loads this config. Its command sets `VITEST`, but `createVitest` does not. */
export function isVitest(config: UserConfig): boolean {
  return Boolean(process.env.VITEST) || hasPlugin(config, /^vitest(:|$)/)
}

/** Whether this config is that of one project, not the root. Vitest adds a plugin of this name only there. */
export function isInsideProject(config: UserConfig): boolean {
  return hasPlugin(config, /^vitest:project/)
}

export function configFileOf(config: UserConfig): string | undefined {
  return (config as { configFile?: string | false }).configFile || undefined
}

/** The number of workers that the user chose, if any. Vitest 5 fills in its default, and notes that it did. */
export function chosenWorkers(config: Vitest['config']): number | undefined {
  const { providedOptions, fileParallelism } = config as {
    providedOptions?: { maxWorkers: boolean }
    fileParallelism?: boolean
  }
  if (fileParallelism === false) return 1
  return providedOptions?.maxWorkers === false ? undefined : config.maxWorkers || undefined
}

/** Whether only benchmarks or type tests are wanted of this project. Vitest 4 has a mode for the first, and 5 a project. */
export function runsNoTests({ vitest, config }: TestProject): boolean {
  const { benchmark } = config as { benchmark?: { enabled?: boolean } }
  const isTypecheck = [vitest.config, config].some(({ typecheck }) => typecheck.enabled && typecheck.only)
  return isTypecheck || Reflect.get(vitest, 'mode') === 'benchmark' || benchmark?.enabled === true
}

/** Has the `globalSetup` of `host` run before the tests of `project`, once for both, and passes on what it provides. */
export function shareGlobalSetup(host: TestProject, project: TestProject): void {
  type Internal = { _initializeGlobalSetup: () => Promise<void> }
  const internal = checked<Internal>(host, 'TestProject', '_initializeGlobalSetup')
  ;(project as unknown as Internal)._initializeGlobalSetup = async () => {
    await internal._initializeGlobalSetup()
    for (const [key, value] of Object.entries(host.getProvidedContext())) project.provide(key as never, value as never)
  }
}

/** The globs of `--exclude`. */
export function cliExcludeOf({ config }: Vitest): string[] {
  return (config as { cliExclude?: string[] }).cliExclude ?? []
}

interface Discovery {
  testFilesList: string[] | null
  globAllTestFiles: () => Promise<string[]>
}

export interface ScriptFinder {
  findAll: () => Promise<string[]>
  isScript: (file: string) => boolean
}

/** Makes scripts a project's only test files. Globs alone cannot say "has a test header" or "not ignored by Git". */
export function setTestFiles(project: TestProject, { findAll, isScript }: ScriptFinder): void {
  const internal = checked<Discovery>(project, 'TestProject', 'globAllTestFiles', 'testFilesList')
  internal.globAllTestFiles = async () => (internal.testFilesList ??= await findAll())
  project.matchesTestGlob = (file) => {
    if (!isScript(file)) return false
    if (!internal.testFilesList?.includes(file)) internal.testFilesList?.push(file)
    return true
  }
}

const HIDES = Symbol.for('vitest-testscript.hides-text')

/**
 * Straight after it has sorted the test files, Vitest searches each for pragmas, and stops the run if the one for an
 * environment's options is not followed by JSON. In a script that is only text, so scripts are kept out of the search.
 */
export function hideFromPragmaSearch(project: TestProject): void {
  Reflect.set(project, HIDES, true)
  // A subclass would not do, since Vitest knows its own sequencers by their identity.
  const prototype = project.vitest.config.sequence.sequencer.prototype as Partial<TestSequencer>
  const { sort } = prototype
  if (!sort || Reflect.has(sort, HIDES)) return
  prototype.sort = async function (specs) {
    const sorted = await sort.call(this, specs)
    for (const spec of sorted.filter((each) => Reflect.has(each.project, HIDES))) {
      if ('_docblock' in spec)
        Object.assign(spec, { _docblock: { environment: { name: 'node', options: null }, tags: [] } })
      else if (/^(4|5\.0)\./.test(spec.project.vitest.version)) {
        // These keep no findings, and always read the file. The next tick comes after they have asked, and before the answer.
        const { moduleId } = spec
        Object.assign(spec, { moduleId: devNull })
        process.nextTick(() => Object.assign(spec, { moduleId }))
      }
    }
    return sorted
  }
  Reflect.set(prototype.sort, HIDES, true)
}

/**
 * Vitest 5 counts the workers that it starts, and advises `isolate: false` if they are many. Those for scripts, which come
 * last, are not isolated and mostly no processes at all. Call the result before each is made, to keep them out of the count.
 */
export function leaveWorkersUncounted(vitest: Vitest): () => void {
  const state = vitest.state as { workersSpawned?: number; startupTime?: number }
  let before: typeof state | undefined
  vitest.config.reporters.unshift({
    onTestRunEnd() {
      // Another project for scripts may have put back an earlier count.
      if ((before?.workersSpawned ?? Infinity) < (state.workersSpawned ?? 0)) Object.assign(state, before)
      before = undefined
    },
  })
  return () => void (before ??= { workersSpawned: state.workersSpawned, startupTime: state.startupTime })
}

/** Marks a module and its cases as failed if they never ended. The JSON and JUnit reports would show no fault in them. */
export function failUnfinished(module: TestModule, message: string): void {
  const fail = (task: RunnerTask): void => {
    if (task.mode === 'skip' || task.mode === 'todo' || ['pass', 'fail', 'skip'].includes(task.result?.state ?? ''))
      return
    const tasks = 'tasks' in task ? task.tasks : []
    const errors = tasks.length > 0 ? [] : [{ name: 'ScriptError', message, stack: `ScriptError: ${message}` }]
    task.result = { ...task.result, state: 'fail', errors }
    tasks.forEach(fail)
  }
  fail(checked<{ task: RunnerTask }>(module, 'TestModule', 'task').task)
}

/** Vitest quotes only a file that Vite has a result for. This entry has no id, so nothing is ever served from it. */
export function allowCodeFrame({ vite }: TestProject, file: string): void {
  vite.environments.client.moduleGraph.createFileOnlyEntry(file).transformResult = { code: '', map: null }
}

interface ParsedTask {
  name: string
  fullName?: string
  fullTestName?: string
  /** Only tasks from the static parser have this. */
  dynamic?: boolean
  tasks?: ParsedTask[]
}

/** Corrects the names of statically found cases, before editors and reporters see them. */
export function renameParsedTasks(scripts: TestProject, rename: (name: string) => string): void {
  const { vitest } = scripts
  const correct = (parent: ParsedTask): void => {
    for (const task of parent.tasks ?? []) {
      if (task.dynamic === undefined || corrected.has(task)) continue
      corrected.add(task)
      task.name = rename(task.name)
      task.fullName = [parent.fullName, task.name].join(' > ')
      task.fullTestName = [parent.fullTestName, task.name].filter(Boolean).join(' > ')
      correct(task)
    }
  }
  checked<Vitest['state']>(vitest.state, 'StateManager', 'collectFiles')
  const collectFiles = vitest.state.collectFiles.bind(vitest.state)
  vitest.state.collectFiles = (project, files = []) => {
    if (project === scripts) files.forEach(correct)
    collectFiles(project, files)
  }
}

const corrected = new WeakSet<ParsedTask>()

/** Makes Vitest's cache of transformed modules depend on `key`. The hook lost its prefix in version 5. */
export function addCacheKey(context: object, key: string): void {
  const hooks = context as Record<string, ((generate: () => string) => void) | undefined>
  ;(hooks.defineCacheKeyGenerator ?? hooks.experimental_defineCacheKeyGenerator)?.(() => key)
}

/** The flags of Vitest's own command. Its parser accepts any, and only its help lists the real ones. */
export function vitestFlags(parseCLI: (argv: string[]) => unknown): string[] {
  const { argv } = process
  const { log, info } = console
  let help = ''
  // The help reads the real arguments, to narrow itself to the flags among them.
  process.argv = ['--help', '--expand-help']
  console.log = console.info = (text: string) => (help += text)
  try {
    parseCLI(['vitest', '--help'])
  } finally {
    Object.assign(console, { log, info })
    process.argv = argv
  }
  return [...new Set(help.match(/(?<=^ +(?:-\w, )?)--?\w[\w-]*/gm))]
}

interface Provider {
  coverageFilesDirectory?: string
  isIncluded: (file: string) => boolean
  getUntestedFiles: (tested: string[]) => Promise<string[]>
  generateCoverage: (context: { allTestsRun: boolean }) => Promise<CoverageMap>
  options: object
}

export interface ProviderAccess {
  /** A directory that Vitest empties when it has no more use for a run's coverage. */
  scratch: string
  isIncluded: (file: string) => boolean
  /** The records that the provider would make of these files, had no test loaded them. */
  blankRecords: (files: string[]) => Promise<CoverageMap>
}

/**
 * What the v8 and istanbul providers share; nothing if coverage is off. From now on, of the files that no test loaded,
 * the provider lists only those that `mayList`: it would take any other for JavaScript.
 */
export function accessProvider(vitest: Vitest, mayList: (file: string) => boolean): ProviderAccess | undefined {
  const provider = Reflect.get(vitest, 'coverageProvider') as Provider | null | undefined
  if (!provider?.coverageFilesDirectory) return undefined
  const members = ['isIncluded', 'getUntestedFiles', 'generateCoverage'] as const
  const inherited = checked<Provider>(Object.getPrototypeOf(provider) as object, 'CoverageProvider', ...members)
  provider.getUntestedFiles = async (tested) =>
    (await inherited.getUntestedFiles.call(provider, tested)).filter(mayList)
  return {
    scratch: provider.coverageFilesDirectory,
    isIncluded: (file) => provider.isIncluded(file),
    blankRecords(files) {
      const blank = Object.assign(Object.create(provider) as Provider, {
        options: { ...provider.options, include: [] },
        readCoverageFiles: () => Promise.resolve(),
        getUntestedFiles: () => Promise.resolve(files),
        isIncluded: (file: string) => provider.isIncluded(file),
      })
      return blank.generateCoverage({ allTestsRun: true })
    },
  }
}
