import path from 'node:path'
import { shippedFile, WINDOWS_MESSAGE, quoteRegExp } from '@testscript/runtime'
import { convertPathToPattern, isDynamicPattern } from 'tinyglobby'
import type { Plugin, UserConfig } from 'vite'
import type { TestProjectInlineConfiguration } from 'vitest/config'
import { configFileOf, isInsideProject } from './internals.ts'
import type { Overrides } from './options/settings.ts'
import type { Options } from './options/types.ts'
import { UsageError, validateOptions } from './options/validate.ts'
import { findPluginApi, PLUGIN_NAME, type PluginApi, projectPlugin } from './project.ts'

/**
 * Runs `.txtar` scripts, annotated `.sh` files and ComputerCraft Lua tests as Vitest cases.
 *
 * @example
 * export default defineConfig({ plugins: [testscript({ bin: { greet: './src/cli.ts' } })] })
 */
export function testscript(options: Options = {}): Plugin {
  validateOptions(options)
  return createPlugin(options)
}

/** The command line's plugin. It passes `overrides` to the user's own, and stands in for that if there is none. */
export function commandLinePlugin(overrides: Overrides): Plugin {
  validateOptions(overrides.optionsFor(process.cwd()))
  return createPlugin({}, overrides)
}

function createPlugin(options: Options, overrides?: Overrides): Plugin {
  const api: PluginApi = { overrides }
  let insideProject = false
  return {
    ...projectPlugin(options, { kind: 'guest', isActive: () => insideProject }),
    name: PLUGIN_NAME,
    api,
    // The same config file may serve `vite build` and `vite dev`.
    apply: (_, { command }) => command === 'serve' && Boolean(process.env.VITEST),
    config(config) {
      if (process.platform === 'win32') throw new UsageError(WINDOWS_MESSAGE)
      insideProject = isInsideProject(config)
      if (insideProject) return
      if (overrides && findPluginApi(config.plugins).some((other) => !other.overrides)) return
      // Mutated, since on Vitest 5 a new object would lose the command line's options.
      const test = (config.test ??= {})
      const projects = test.projects ?? (overrides ? [] : [rootProject(config)])
      test.projects = [...projects, scriptsProject(config, options, overrides ? 'fallback' : 'own', projects)]
    },
  }
}

/** Listing the config file itself keeps the user's project as it was. Vitest takes that only by its usual names. */
function rootProject(config: UserConfig): string | TestProjectInlineConfiguration {
  const file = configFileOf(config)
  if (!file || !/^vite(st)?(\.[\w-]+)?\.config\./.test(path.basename(file))) return { extends: true }
  if (!isDynamicPattern(file)) return file
  // Vitest would take the path for a glob, which matches nothing, and say nothing of it.
  const relative = path.relative(config.test?.root ?? config.root ?? '.', file)
  // It reads escapes only in a pattern that also has a wildcard.
  return isDynamicPattern(relative) ? convertPathToPattern(relative).replace(/\.(?=\w+$)/, '[.]') : relative
}

/** Run from a subfolder, Vitest 4 finds the config above, but takes the subfolder as its root. Our paths mean the config's. */
function rootAbove(config: UserConfig): string | undefined {
  const file = configFileOf(config)
  const isChosen = [config.root, config.test?.root].some((root) => root && path.resolve(root) !== process.cwd())
  return file && !isChosen && process.cwd().startsWith(`${path.dirname(file)}/`) ? path.dirname(file) : undefined
}

function scriptsProject(
  config: UserConfig,
  options: Options,
  kind: 'own' | 'fallback',
  others: unknown[],
): TestProjectInlineConfiguration {
  const { retry, bail, env, testNamePattern, dir } = config.test ?? {}
  const taken = (name: string): boolean =>
    others.some((project) => (project as TestProjectInlineConfiguration).test?.name === name)
  let name = 'scripts'
  for (let count = 2; taken(name); count++) name = `scripts-${count}`
  return {
    plugins: [projectPlugin(options, { kind, isActive: () => true })],
    // Vitest 5 extends the root by default; the types of 4.1 know no `false`.
    extends: false as unknown as true,
    root: kind === 'own' ? rootAbove(config) : undefined,
    resolve: { alias: config.resolve?.alias, tsconfigPaths: config.resolve?.tsconfigPaths },
    test: {
      name,
      ...Object.fromEntries(
        Object.entries({ retry, bail, env, testNamePattern, dir, alias: config.test?.alias }).filter(
          ([, value]) => value !== undefined,
        ),
      ),
      include: [],
      // A linked copy of this package lies outside node_modules, and would be transformed.
      server: { deps: { external: [new RegExp(`^${quoteRegExp(shippedFile('dist/'))}`)] } },
    },
  }
}
