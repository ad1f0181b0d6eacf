import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type Options, validateOptions } from '@testscript/engine'
import { isWithin, relativePath, shippedFile, withSlashes } from '@testscript/runtime/files'
import { quoteRegExp } from '@testscript/runtime/text'
import { convertPathToPattern, isDynamicPattern } from 'tinyglobby'
import type { Plugin, UserConfig } from 'vite'
import type { TestProjectInlineConfiguration } from 'vitest/config'
import type { VitestPluginContext } from 'vitest/node'
import { checkVersion } from '../shared/support.ts'
import { configFileOf, isInsideProject, isVitest, runsNoTests, shareGlobalSetup } from './internals.ts'
import { findPluginApi, type Overrides, PLUGIN_NAME, type PluginApi, projectPlugin } from './project.ts'

// Scripts always get a project of their own. This declares it, for the root config or for one of the user's projects.

/**
 * Runs `.txtar` scripts, annotated `.sh` files and ComputerCraft Lua tests as Vitest cases.
 *
 * @example
 * export default defineConfig({ plugins: [testscript({ bin: { greet: './src/cli.ts' } })] })
 */
export function testscript(options: Options = {}): Plugin {
  validateOptions(options)
  return createPlugin({ options })
}

/** The command line's plugin. It passes `overrides` to the user's own, and takes the place of that if there is none. */
export function commandLinePlugin(overrides: Overrides): Plugin {
  validateOptions(overrides.optionsFor(process.cwd()))
  return createPlugin({ options: {}, overrides })
}

function createPlugin(api: PluginApi): Plugin {
  const { options, overrides } = api
  let insideProject = false
  return {
    name: PLUGIN_NAME,
    enforce: 'pre',
    api,
    // The same config file may serve `vite build` and `vite dev`.
    apply(config, { command }) {
      // This is called before Vitest's own plugins take the entries out of `define`.
      api.define = { ...config.define }
      return command === 'serve' && isVitest(config)
    },
    config(config) {
      checkVersion()
      insideProject = isInsideProject(config)
      if (insideProject) return
      if (overrides && findPluginApi(config.plugins).some((other) => !other.overrides)) return
      // Mutated, since on Vitest 5 a new object would lose the command line's options.
      const test = (config.test ??= {})
      const projects = test.projects ?? (overrides ? [] : [rootProject(config)])
      const names = projects.map((project) => (project as TestProjectInlineConfiguration).test?.name)
      const { plugin } = projectPlugin(options, { isFallback: overrides !== undefined })
      const own = scriptsProject(unusedName('scripts', names), plugin, config.resolve, test)
      test.projects = [...projects, { ...own, root: overrides ? undefined : rootAbove(config) }]
    },
    async configureVitest(context) {
      if (insideProject && !overrides) await addSibling(context, options)
    },
  }
}

/** Listing the config file itself keeps the user's project as it was. Vitest takes that only by its usual names. */
function rootProject(config: UserConfig): string | TestProjectInlineConfiguration {
  const file = configFileOf(config)
  if (!file || !/^vite(st)?(\.[\w-]+)?\.config\./.test(path.basename(file))) return { extends: true }
  if (!isDynamicPattern(file)) return file
  // Vitest would take the path for a glob, which matches nothing, and say nothing of it.
  const relative = relativePath(config.test?.root ?? config.root ?? '.', file)
  // It reads escapes only in a pattern that also has a wildcard.
  return isDynamicPattern(relative) ? convertPathToPattern(relative).replace(/\.(?=\w+$)/, '[.]') : relative
}

/** Run from a subfolder, Vitest 4 finds the config above, but takes the subfolder as its root. Our paths mean the config's. */
function rootAbove(config: UserConfig): string | undefined {
  const file = configFileOf(config)
  const isChosen = [config.root, config.test?.root].some((root) => root && path.resolve(root) !== process.cwd())
  return file && !isChosen && isWithin(path.dirname(file), process.cwd()) ? path.dirname(file) : undefined
}

/** What has a project for its scripts already. A restart makes a new config. */
const served = new WeakMap<object, { root: string; options: Options }[]>()

/** Adds a project for the scripts of one of the user's projects. */
async function addSibling(context: VitestPluginContext, options: Options): Promise<void> {
  const { vitest, project: host } = context
  const { root } = host.config
  // Projects that extend one config each inherit its plugin, and the browsers of one project share theirs.
  const atRoot = findPluginApi(vitest.vite.config.plugins).filter(({ overrides }) => !overrides)
  const known = served.get(vitest.config) ?? atRoot.map((api) => ({ root: vitest.config.root, options: api.options }))
  if (runsNoTests(host) || known.some((each) => isDeepStrictEqual(each, { root, options }))) return
  served.set(vitest.config, [...known, { root, options }])

  // `--project` drops a project before its plugins can add another. The VS Code extension filters by the name of the
  // project that a file is in, so there the name is a pattern that matches both.
  const wanted = process.env.VITEST_VSCODE ? `${host.name}*` : `${host.name}:scripts`
  const name = unusedName(
    wanted,
    vitest.projects.map((each) => each.name),
  )
  const filter = vitest.config.project
  if (filter.some((each) => !each.startsWith('!')) && !filter.includes(`!${name}`)) filter.push(name)
  const { plugin, attach } = projectPlugin(options, { host })
  const own = scriptsProject(name, plugin, host.vite.config.resolve, host.config)
  const [project] = await context.injectTestProjects({ ...own, root })
  if (!project) return
  shareGlobalSetup(host, project)
  // Vitest calls no `configureVitest` of a project that was added in one, so its cache could not follow the options.
  Object.assign(project.config, { fsModuleCache: false })
  project.config.experimental.fsModuleCache = false
  await attach(project)
}

function unusedName(wanted: string, taken: unknown[]): string {
  let name = wanted
  for (let count = 2; taken.includes(name); count++) name = `${wanted}-${count}`
  return name
}

/** The options of Vitest's that scripts take from the config that has the plugin. */
const INHERITED = ['retry', 'repeats', 'bail', 'env', 'testNamePattern', 'alias']

function scriptsProject(
  name: string,
  plugin: Plugin,
  resolve: UserConfig['resolve'],
  test: object,
): TestProjectInlineConfiguration {
  const inherited = Object.entries(test).filter(([key, value]) => INHERITED.includes(key) && value !== undefined)
  return {
    plugins: [plugin],
    // Vitest 5 extends the root by default; the types of 4.1 know no `false`.
    extends: false as unknown as true,
    resolve: { alias: resolve?.alias, tsconfigPaths: resolve?.tsconfigPaths },
    test: {
      ...Object.fromEntries(inherited),
      name,
      include: [],
      benchmark: { include: [] },
      // Vitest takes `@module-tag` in a script's text for a tag of the script, but there it is only data.
      strictTags: false,
      // A linked copy of this package lies outside node_modules, and would be transformed.
      server: { deps: { external: [new RegExp(`^${quoteRegExp(withSlashes(shippedFile('dist/')))}`)] } },
    },
  }
}
