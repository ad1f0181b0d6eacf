import { promises } from 'node:fs'
import path from 'node:path'
import { isatty } from 'node:tty'
import type { Plugin, UserConfig } from 'vite'
import type { RunnerTask } from 'vitest'
import type { ForksPoolWorker, PoolOptions, TestModule, TestProject, Vitest } from 'vitest/node'
import type { CoverageMap } from './coverage/merge.ts'

// Every use of a Vitest internal in the main process. test/internals.test.ts lists the test that pins each.

/** Whether this config is that of one project, not the root. Vitest adds a plugin of this name only there. */
export function isInsideProject(config: UserConfig): boolean {
  const plugins = ((config.plugins ?? []) as unknown[]).flat(Infinity) as (Plugin | undefined)[]
  return plugins.some((plugin) => plugin?.name?.startsWith('vitest:project'))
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

/** What Vitest will most likely start this project's workers with. It works that out only when it has found the tests. */
export function expectedWorkerOptions(project: TestProject): PoolOptions {
  const { distPath, config } = project.vitest
  const { ssr, isProduction } = project.vite.config
  const conditions = [...new Set(ssr.resolve?.conditions)].flatMap((name) => [
    '--conditions',
    name.replace('development|production', isProduction ? 'production' : 'development'),
  ])
  const quiet = path.join(distPath, '../suppress-warnings.cjs')
  const env = {
    ...process.env,
    TEST: 'true',
    VITEST: 'true',
    NODE_ENV: process.env.NODE_ENV || 'test',
    VITEST_MODE: config.watch ? 'WATCH' : 'RUN',
    FORCE_TTY: isatty(1) ? 'true' : '',
    ...config.env,
    ...project.config.env,
  }
  const execArgv = ['--experimental-import-meta-resolve', '--require', quiet, ...conditions, ...project.config.execArgv]
  return { distPath, project, method: 'run', environment: { name: 'node', options: null }, env, execArgv }
}

type Handle = Record<'ref' | 'unref', () => unknown> | null | undefined

/** Sets whether a worker that has been started keeps this process from ending. If it does not, it ends with it. */
export function holdOpen(worker: ForksPoolWorker, holds: boolean): void {
  const child = Reflect.get(worker, '_fork') as Handle & Record<'channel' | 'stdout' | 'stderr', Handle>
  for (const handle of [child, child.channel, child.stdout, child.stderr]) handle?.[holds ? 'ref' : 'unref']()
}

/** The globs of `--exclude`. */
export function cliExcludeOf({ config }: Vitest): string[] {
  return (config as { cliExclude?: string[] }).cliExclude ?? []
}

interface Discovery {
  testFilesList: string[] | null
  globAllTestFiles: (...args: unknown[]) => Promise<string[]>
}

export interface ScriptFinder {
  /** The project has no test files but these. */
  exclusive: boolean
  findAll: () => Promise<string[]>
  isScript: (file: string) => boolean
}

/** Adds scripts to a project's test files. Globs alone cannot say "has a test header" or "not ignored by Git". */
export function addTestFiles(project: TestProject, { exclusive, findAll, isScript }: ScriptFinder): void {
  const internal = project as unknown as Discovery
  const globOwn = internal.globAllTestFiles.bind(project)
  const matchesOwn = project.matchesTestGlob.bind(project)
  internal.globAllTestFiles = async (...args) => {
    if (internal.testFilesList) return internal.testFilesList
    const scripts = await findAll()
    scripts.forEach(hidePragmas)
    return (internal.testFilesList = [...new Set([...(exclusive ? [] : await globOwn(...args)), ...scripts])])
  }
  project.matchesTestGlob = (file, source) => {
    if (!isScript(file)) return !exclusive && matchesOwn(file, source)
    hidePragmas(file)
    if (!internal.testFilesList?.includes(file)) internal.testFilesList?.push(file)
    return true
  }
}

const hidden = new Set<unknown>()
const PRAGMA_READERS = /\b(getSpecificationsOptions|getSpecificationDocblock|transformSSR) /

/**
 * Vitest searches the raw text of each test file for `@vitest-environment` and `@module-tag`, with no hook before or
 * after. In a script they are data, so those searches, and no other reader, are given an empty file.
 */
function hidePragmas(script: string): void {
  if (hidden.size === 0) {
    const { readFile } = promises
    const readUnlessHidden = (...args: Parameters<typeof readFile>): ReturnType<typeof readFile> =>
      hidden.has(args[0]) && PRAGMA_READERS.test(new Error('who asks').stack ?? '')
        ? Promise.resolve('')
        : readFile(...args)
    Object.assign(promises, { readFile: readUnlessHidden })
  }
  hidden.add(script)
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
  fail((module as unknown as { task: RunnerTask }).task)
}

/** Vitest quotes only a file that Vite has a result for. This entry has no id, so nothing is ever served from it. */
export function allowCodeFrame({ project, moduleId }: TestModule): void {
  project.vite.environments.client.moduleGraph.createFileOnlyEntry(moduleId).transformResult = { code: '', map: null }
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
export function renameParsedTasks(
  vitest: Vitest,
  isScript: (file: string) => boolean,
  rename: (name: string) => string,
): void {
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
  const collectFiles = vitest.state.collectFiles.bind(vitest.state)
  vitest.state.collectFiles = (project, files = []) => {
    for (const file of files) if (isScript(file.filepath)) correct(file)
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
export function reachProvider(vitest: Vitest, mayList: (file: string) => boolean): ProviderAccess | undefined {
  const provider = Reflect.get(vitest, 'coverageProvider') as Provider | null | undefined
  if (!provider?.coverageFilesDirectory) return undefined
  const inherited = Object.getPrototypeOf(provider) as Provider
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
