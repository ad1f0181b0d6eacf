import inspector from 'node:inspector'
import path from 'node:path'
import { Catalog, mergeOptions, type Options, resolveSettings, type Selection } from '@testscript/engine'
import { toDefine } from '@testscript/programs'
import { isWithin, relativePath } from '@testscript/runtime/files'
import { convertPathToPattern } from 'tinyglobby'
import type { Plugin } from 'vite'
import type { TestProject, Vitest } from 'vitest/node'
import { addCoverage } from '../coverage/index.ts'
import { type Provided, PROVIDED_KEY } from '../shared/provided.ts'
import { declareTags } from '../shared/support.ts'
import { overwrittenVariables } from '../shared/variables.ts'
import { addCacheKey, cliExcludeOf, renameParsedTasks, runsNoTests, setTestFiles } from './internals.ts'
import { registerScriptProject, type ScriptProject, scriptProjects } from './script-project.ts'
import { addSummary, routeTranscripts } from './summary.ts'
import { moduleFor, nameFromLiteral } from './transform.ts'
import { arrangeWorkers, inspectOptions } from './workers.ts'

export const PLUGIN_NAME = 'vitest-testscript'

/** What the command line asks of a run, on top of the options. */
export interface Overrides
  extends Pick<Selection, 'files' | 'folders' | 'selects'>, Pick<Provided, 'timeout' | 'verbose'> {
  /** The options to lay over those of the project at `root`. */
  optionsFor: (root: string) => Options
  /** Called once the config is resolved, before reporters are made. */
  configure?: (vitest: Vitest) => void
}

/** How instances of the plugin, perhaps from different copies of this package, learn of one another. */
export interface PluginApi {
  options: Options
  overrides?: Overrides
  /** That of the config that has the plugin, as the user wrote it. */
  define?: Record<string, unknown>
}

export function findPluginApi(plugins: readonly unknown[] | undefined): PluginApi[] {
  const all = (plugins ?? []).flat(Infinity) as (Plugin<PluginApi> | undefined)[]
  return all.flatMap((plugin) => (plugin?.name === PLUGIN_NAME && plugin.api ? [plugin.api] : []))
}

interface Origin {
  /** The user's project that has the plugin. It is undefined if the root config has it. */
  host?: TestProject
  /** The command line declared the project, in case no config has the plugin. */
  isFallback?: boolean
}

function isForScripts(project: TestProject): boolean {
  return project.vite.config.plugins.some(({ name }) => name === `${PLUGIN_NAME}:project`)
}

/** The hooks that make a project run scripts, once it is attached. */
export function projectPlugin(
  options: Options,
  origin: Origin,
): { plugin: Plugin; attach: (project: TestProject) => Promise<void> } {
  let current: ScriptProject | undefined
  const attach = async (project: TestProject): Promise<void> => {
    if (!runsNoTests(project)) current ??= await setUp(project, options, origin)
  }
  const plugin: Plugin = {
    name: `${PLUGIN_NAME}:project`,
    enforce: 'pre',
    async configureVitest(context) {
      await attach(context.project)
      addCacheKey(context, JSON.stringify([import.meta.url, current?.settings]))
    },
    // A script that is a link keeps its own path, where Vite would follow it.
    resolveId(id) {
      const paths = [id, id.replace(/^\/@fs(\/(?=\w:))?/, ''), `${current?.settings.root}${id}`]
      return paths.find((file) => path.isAbsolute(file) && current?.catalog.formatNameOf(file))
    },
    // Not `transform`: Vite would first take a `.txt` for an asset, and follow any source map comment in the text.
    async load(file) {
      const format = current?.catalog.formatNameOf(file)
      if (!current || !format) return undefined
      const { catalog, settings } = current
      return { ...(await moduleFor({ file, format }, catalog.casesOf(file), settings.setup)), moduleType: 'js' }
    },
  }
  return { plugin, attach }
}

async function setUp(project: TestProject, given: Options, { host, isFallback }: Origin): Promise<ScriptProject> {
  const { vitest, config } = project
  const overrides = findPluginApi(vitest.vite.config.plugins).find((api) => api.overrides)?.overrides
  const options = mergeOptions(given, overrides?.optionsFor(config.root) ?? {})
  const { plugins, env } = (host ?? vitest).vite.config
  const define = toDefine(Object.assign({}, ...findPluginApi(plugins).map((api) => api.define)), env)
  const settings = { ...resolveSettings(options, config.root, project.vite.config.resolve.alias), define }
  const catalog = await Catalog.create(settings, selectionFor(project, host?.config ?? vitest.config, overrides))
  const provided: Provided = {
    settings,
    timeout: overrides?.timeout,
    verbose: overrides?.verbose,
    attachTranscripts: routeTranscripts(vitest),
    overwritten: overwrittenVariables(),
    isDebugged: inspector.url() !== undefined,
    inspect: inspectOptions(vitest, settings),
  }
  project.provide(PROVIDED_KEY, provided)
  // The root's project, which all others inherit from, does not exist until the reporters do.
  if (host) host.provide(PROVIDED_KEY, provided)
  else if (!isFallback) vitest.config.reporters.push({ onInit: () => vitest.provide(PROVIDED_KEY, provided) })

  const isNeeded = (): boolean => !isFallback || scriptProjects(vitest).length === 1
  const findAll = async (): Promise<string[]> => (isNeeded() ? catalog.discover() : [])
  const scripts = { vitest, project, settings, catalog, findAll }
  registerScriptProject(scripts)
  setTestFiles(project, { findAll, isScript: (file) => isNeeded() && catalog.refresh(file) })
  // Editors match new files against these. Where the search fails, the run that follows says why.
  const byName = process.env.VITEST_VSCODE ? await catalog.globsByName().catch(() => undefined) : undefined
  config.include = byName?.include ?? catalog.globs
  config.exclude = [...config.exclude, ...(byName?.exclude ?? [])]
  declareTags(config)
  await arrangeWorkers(scripts, isForScripts)
  // The command line runs scripts only.
  for (const other of overrides ? vitest.projects : []) {
    if (!isForScripts(other)) Object.assign(other.config, { include: [], includeSource: [] })
  }
  renameParsedTasks(project, nameFromLiteral)
  overrides?.configure?.(vitest)
  addSummary(scripts)
  if (vitest.config.watch || vitest.config.related || vitest.config.changed) {
    await (await import('../watch/index.ts')).followDependencies(scripts)
  }
  addCoverage(vitest, (file) =>
    scriptProjects(vitest).some((each) => each.catalog.scripts.has(file) || each.settings.setup === file),
  )
  return scripts
}

/** Which files are a project's to run, given the `test` options of the config that has the plugin. */
function selectionFor(
  project: TestProject,
  { dir, exclude }: Pick<TestProject['config'], 'dir' | 'exclude'>,
  overrides: Overrides | undefined,
): Selection {
  const { vitest, config } = project
  // Vitest may have been started in a subfolder of the config's.
  const base = dir ? path.resolve(dir) : isWithin(config.root, vitest.config.root) ? vitest.config.root : config.root
  const prefix = relativePath(config.root, base)
  const fromRoot = (pattern: string): string =>
    prefix && !/^(\*\*)?\//.test(pattern) ? path.posix.join(convertPathToPattern(prefix), pattern) : pattern
  return {
    ...overrides,
    exclude: [...new Set([...exclude, ...cliExcludeOf(vitest)])].filter((each) => !each.startsWith('!')).map(fromRoot),
    owns: (file) => ownerOf(vitest, file) === project,
    selects(file, cases) {
      const { root = config.root } = ownerOf(vitest, file)?.config ?? {}
      // A project further in has the plugin too.
      if (root !== config.root && isWithin(config.root, root)) return false
      if (prefix && !isWithin(base, file) && !overrides?.files?.includes(file)) return false
      return overrides?.selects?.(file, cases) ?? true
    },
  }
}

/** The one project that a script belongs to: the innermost around it, or else the first. */
function ownerOf(vitest: Vitest, file: string): TestProject | undefined {
  const all = scriptProjects(vitest).map(({ project }) => project)
  const around = all.filter(({ config }) => isWithin(config.root, file))
  return around.sort((a, b) => b.config.root.length - a.config.root.length)[0] ?? all[0]
}
