import path from 'node:path'
import type { Plugin } from 'vite'
import type { TestProject, Vitest } from 'vitest/node'
import { casesOf, Catalog, claims } from './catalog.ts'
import { addCoverage } from './coverage/index.ts'
import { presumedFormat } from './formats.ts'
import { addCacheKey, addTestFiles, cliExcludeOf, renameParsedTasks } from './internals.ts'
import { mergeOptions, type Overrides, resolveSettings, type Settings } from './options/settings.ts'
import type { Options } from './options/types.ts'
import { PROVIDED_KEY, type Provided } from './provided.ts'
import { keepSpareWorker } from './spare-worker.ts'
import { addSummary, routeTranscripts } from './summary.ts'
import { moduleFor, nameFromLiteral, RUNNER_ID, runnerModule } from './transform.ts'
import { arrangeWorkers } from './workers.ts'
import { declareTags } from './worker/internals.ts'

export const PLUGIN_NAME = 'vitest-testscript'

/** How instances of the plugin, perhaps from different copies of this package, learn of one another. */
export interface PluginApi {
  overrides: Overrides | undefined
}

export function findPluginApi(plugins: readonly unknown[] | undefined): PluginApi[] {
  const all = (plugins ?? []).flat(Infinity) as (Plugin<PluginApi> | undefined)[]
  return all.flatMap((plugin) => (plugin?.name === PLUGIN_NAME && plugin.api ? [plugin.api] : []))
}

interface Role {
  /**
   * - `own`: in the project that the plugin declared for scripts alone.
   * - `fallback`: the same, declared by the command line in case no project has the plugin.
   * - `guest`: in a project of the user's, beside its other tests.
   */
  kind: 'own' | 'fallback' | 'guest'
  isActive: () => boolean
}

/** A Vitest project that runs scripts. */
export interface ScriptProject {
  vitest: Vitest
  project: TestProject
  settings: Settings
  catalog: Catalog
  /** Looks for the project's scripts afresh. */
  findAll: () => Promise<string[]>
}

const SCRIPTS = Symbol.for('vitest-testscript.project')

/** The projects that run scripts. */
export function scriptProjects(vitest: Vitest): ScriptProject[] {
  return vitest.projects.flatMap((project) => (Reflect.get(project, SCRIPTS) as ScriptProject | undefined) ?? [])
}

/** The hooks that make one project run scripts. */
export function projectPlugin(options: Options, role: Role): Plugin {
  let current: ScriptProject | undefined
  return {
    name: `${PLUGIN_NAME}:project`,
    enforce: 'pre',
    async configureVitest(context) {
      const { vitest, project } = context
      const atRoot = findPluginApi(vitest.vite.config.plugins)
      // A project that extends the root inherits the root's plugin, whose own project already runs the scripts.
      const inherited =
        role.kind === 'guest' &&
        atRoot.some(({ overrides }) => !overrides) &&
        project.config.root === vitest.config.root
      if (!role.isActive() || inherited) return
      const overrides = atRoot.find((api) => api.overrides)?.overrides
      current = await attach(
        vitest,
        project,
        mergeOptions(options, overrides?.optionsFor(project.config.root) ?? {}),
        role.kind,
        overrides,
      )
      addCacheKey(context, JSON.stringify([import.meta.url, current.settings]))
    },
    // A script that is a link keeps its own path, where Vite would follow it.
    resolveId(id) {
      const paths = [id, id.replace(/^\/@fs/, ''), `${current?.settings.root}${id}`]
      return id === RUNNER_ID ? id : paths.find((file) => path.isAbsolute(file) && current?.catalog.formatOf(file))
    },
    // Not `transform`: Vite would first take a `.txt` for an asset, and follow any source map comment in the text.
    load(id) {
      if (id === RUNNER_ID) return runnerModule()
      // An editor hands over a path with no search before it.
      const format = current?.catalog.formatOf(id)
      if (!format) return undefined
      return {
        ...moduleFor(id, claims(format, id) ? casesOf(format, id) : [], current?.settings.setup),
        moduleType: 'js',
      }
    },
  }
}

async function attach(
  vitest: Vitest,
  project: TestProject,
  options: Options,
  kind: Role['kind'],
  overrides: Overrides | undefined,
): Promise<ScriptProject> {
  const { config } = project
  const settings = resolveSettings(options, config.root, project.vite.config.resolve.alias)
  const concurrency = kind === 'guest' ? 1 : arrangeWorkers(vitest, project, settings)
  if (kind !== 'guest') keepSpareWorker(project, { startNow: !overrides?.runsNothing })
  const catalog = await catalogFor(vitest, project, settings, overrides)
  const provided: Provided = {
    settings,
    formatOf: {},
    timeout: overrides?.timeout,
    verbose: overrides?.verbose ?? false,
    attachTranscripts: routeTranscripts(vitest),
    isAlone: kind !== 'guest' && settings.setup === undefined,
    concurrency,
  }
  project.provide(PROVIDED_KEY, provided)
  const noteFormat = (file: string): void => {
    const format = catalog.scripts.get(file)
    if (format && format !== presumedFormat(file)) provided.formatOf[file] = format
  }
  const isNeeded = (): boolean => kind !== 'fallback' || scriptProjects(vitest).length === 1
  const findAll = async (): Promise<string[]> => {
    const files = isNeeded() ? await catalog.discover() : []
    files.forEach(noteFormat)
    return files
  }
  const scriptProject = { vitest, project, settings, catalog, findAll }
  Reflect.set(project, SCRIPTS, scriptProject)
  addTestFiles(project, {
    exclusive: kind !== 'guest' || overrides !== undefined,
    findAll,
    isScript(file) {
      const isScript = isNeeded() && catalog.refresh(file)
      noteFormat(file)
      return isScript
    },
  })
  declareTags(config)
  if (kind !== 'guest') config.include = catalog.globs
  // The command line runs scripts only.
  for (const other of overrides ? vitest.projects : []) {
    if (!Reflect.has(other, SCRIPTS)) Object.assign(other.config, { include: [], includeSource: [] })
  }
  renameParsedTasks(vitest, (file) => catalog.formatOf(file) !== undefined, nameFromLiteral)
  overrides?.configure?.(vitest)
  addSummary(scriptProject)
  if (vitest.config.watch || vitest.config.related || vitest.config.changed) {
    await (await import('./watch/index.ts')).followDependencies(scriptProject)
  }
  addCoverage(vitest, (file) =>
    scriptProjects(vitest).some((each) => each.catalog.scripts.has(file) || each.settings.setup === file),
  )
  return scriptProject
}

function catalogFor(
  vitest: Vitest,
  project: TestProject,
  settings: Settings,
  overrides: Overrides | undefined,
): Promise<Catalog> {
  const { config } = project
  return Catalog.create(settings, {
    ...overrides,
    exclude: cliExcludeOf(vitest),
    owns: (file) => ownerOf(vitest, file) === project,
    selects(file, cases) {
      // A project further in has the plugin too, or Vitest was started in another subfolder of this one.
      const isAnothers = (ownerOf(vitest, file)?.config.root ?? '').startsWith(`${config.root}/`)
      const isElsewhere = vitest.config.root.startsWith(`${config.root}/`) && !file.startsWith(`${vitest.config.root}/`)
      if (isAnothers || (isElsewhere && !overrides?.files.includes(file))) return false
      return overrides?.selects?.(file, cases) ?? true
    },
  })
}

/** The one project that a script belongs to: the innermost around it, or else the first. */
function ownerOf(vitest: Vitest, file: string): TestProject | undefined {
  const all = scriptProjects(vitest).map(({ project }) => project)
  const around = all.filter(({ config }) => `${file}/`.startsWith(`${config.root}/`))
  return around.sort((a, b) => b.config.root.length - a.config.root.length)[0] ?? all[0]
}
