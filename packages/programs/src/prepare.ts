import fs from 'node:fs'
import path from 'node:path'
import type { Program } from '@testscript/runtime/case'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { findProgram, programKind, whyUnstartable } from '@testscript/runtime/process'
import { quoteRegExp } from '@testscript/runtime/text'
import type { Graph } from './build/graph.ts'
import { findToolchain, loadToolchain } from './build/toolchain.ts'
import { projectCache, temporaryCache } from './cache-directory.ts'
import { launchAsIs, launchCompiled } from './launch.ts'
import { type Alias, isDependency, isJavaScript, LOADER_FLAGS, needsCompiling, type Recipe } from './plan.ts'

/** An entry of the `bin` option. */
export interface Bin {
  /** An absolute path. */
  entry: string
  nodeArgs: string[]
  bundle?: boolean
}

/** Everything that decides how a project's programs are built. It is plain data, so it can cross into another process. */
export interface ProgramOptions {
  root: string
  bin: Record<string, Bin>
  /** It is undefined where the config cannot be seen. Then `askVite` is asked. */
  aliases: Alias[] | undefined
  /** The code that replaces each global name, as in Vite's `define`. `import.meta.env.NAME` is such a name. */
  define?: Record<string, string>
}

/** Each note is one line, which the user is to see once in a run. */
export type PreparedProgram = Program & { notes?: string[] }

/** What a worker knows besides the settings. */
export interface Circumstances {
  /** Where programs are to write what they execute, if coverage is being collected. */
  coverage?: string
  /** The file that an import would mean in a test. Asked only where the settings do not know the aliases. */
  askVite?: (specifier: string, importer: string) => Promise<string | undefined>
}

/**
 * Makes each entry of the `bin` option ready to start. One that is missing is an error only for scripts that need it.
 * The result is for one run of the tests, and lasts as long as this process.
 */
export function preparePrograms(
  options: ProgramOptions,
  circumstances: Circumstances = {},
): Promise<Map<string, PreparedProgram>> {
  return mapBins(options, async (bin, name) => {
    try {
      return await prepare(name, bin, options, circumstances)
    } catch (error) {
      return { error: new ScriptError('setup', `bin.${name} cannot start: ${messageOf(error)}`) }
    }
  })
}

/**
 * For each entry of the `bin` option, the project's files whose change can alter it, including some that do not exist
 * yet. It compiles what has changed, so that `preparePrograms` finds that done.
 */
export function programInputs(options: ProgramOptions): Promise<Map<string, string[]>> {
  return mapBins(options, async (bin) => {
    const real = statOf(entryOf(bin)) ? [fs.realpathSync(entryOf(bin))] : []
    const built = isForNode(bin.entry) ? await build(bin, options).catch(() => undefined) : undefined
    return [...new Set([bin.entry, ...real, ...(built?.graph.inputs ?? [])])]
  })
}

/** Loads the compiler if a program needs it, for a process that has time to spare before it prepares programs. */
export async function preloadCompiler({ bin }: ProgramOptions): Promise<void> {
  if (!Object.values(bin).some(({ entry, bundle }) => bundle || needsCompiling(entry))) return
  await import('./build/graph.ts')
  loadToolchain(findToolchain())
}

async function mapBins<T>(
  { bin }: ProgramOptions,
  each: (bin: Bin, name: string) => Promise<T>,
): Promise<Map<string, T>> {
  const results = new Map<string, T>()
  for (const [name, value] of Object.entries(bin)) results.set(name, await each(value, name))
  return results
}

/** On Windows, `tool` may mean `tool.exe`. */
function entryOf({ entry }: Bin): string {
  return (isForNode(entry) ? undefined : findProgram(entry, undefined, path.dirname(entry))) ?? entry
}

function isForNode(entry: string): boolean {
  return (isJavaScript(entry) || needsCompiling(entry)) && statOf(entry)?.isFile() === true
}

function isNodeScript(entry: string): boolean {
  return programKind(entry) === 'script' && /^#!\s*(\S*\/env\s+|\S*\/)node\s*\n/.test(fs.readFileSync(entry, 'utf8'))
}

/** Whether Node runs an entry. One that ends in `.js` or the like counts before it exists, since it may yet be built. */
export function runsInNode(entry: string): boolean {
  return isJavaScript(entry) || needsCompiling(entry) || isNodeScript(entry)
}

async function prepare(
  name: string,
  bin: Bin,
  options: ProgramOptions,
  { coverage, askVite }: Circumstances,
): Promise<PreparedProgram> {
  const { nodeArgs, bundle } = bin
  const entry = entryOf(bin)
  if (!isForNode(entry)) {
    const reason = whyUnstartable(entry)
    if (reason) throw new Error(`${entry}: ${reason}`)
    if (bundle) throw new Error(`bundle needs an entry that ends in .js, .ts or the like, and ${entry} does not`)
    if ((coverage || nodeArgs.length > 0) && isNodeScript(entry)) return launchAsIs(bin, coverage)
    if (nodeArgs.length > 0 || (bundle === false && !isNodeScript(entry)))
      throw new Error(
        `${bundle === false ? 'bundle' : 'nodeArgs'} is for a program that Node runs, and ${entry} is not one`,
      )
    return { file: entry, args: [], env: {} }
  }
  if (!needsCompiling(entry) && !bundle) return launchAsIs(bin, coverage)

  const { recipe, graph } = await buildWithAliases(bin, options, askVite)
  if (!graph.error) return launchCompiled({ name, nodeArgs, coverage }, recipe, graph)
  const { message, frames } = graph.error
  return { error: new ScriptError('setup', `bin.${name} did not build: ${message}`, { frames }) }
}

/** A worker cannot see the config. So for the builder, each import that may be an alias is put to Vite. */
async function buildWithAliases(
  bin: Bin,
  options: ProgramOptions,
  askVite: Circumstances['askVite'],
): ReturnType<typeof build> {
  if (options.aliases || !askVite) return build(bin, options)
  const aliases: Alias[] = []
  const asked = new Set<string>()
  for (;;) {
    const built = await build(bin, { ...options, aliases })
    const known = aliases.length
    for (const { specifier, importer, isMissing } of built.graph.foreign) {
      if (asked.has(specifier)) continue
      asked.add(specifier)
      const file = await askVite(specifier, importer).catch(() => undefined)
      // Where both find a package, Node's choice of file is the one that counts.
      if (!file || !path.isAbsolute(file) || !statOf(file) || (isDependency(file) && !isMissing)) continue
      aliases.push({
        find: { source: `^${quoteRegExp(specifier)}$`, flags: '' },
        replacement: file.replaceAll('$', '$$$$'),
      })
    }
    if (aliases.length === known) return built
  }
}

async function build(
  { entry, nodeArgs, bundle }: Bin,
  { root, aliases = [], define = {} }: ProgramOptions,
): Promise<{ recipe: Recipe; graph: Graph }> {
  const recipe: Recipe = {
    entry: fs.realpathSync.native(entry),
    root: fs.realpathSync.native(root),
    aliases,
    define,
    conditions: nodeArgs.flatMap((arg, index) =>
      /^(-C|--conditions)$/.test(nodeArgs[index - 1] ?? '') ? arg : (/^--conditions=(.*)/.exec(arg)?.[1] ?? []),
    ),
    bundle,
    toolchain: findToolchain(),
    cache: path.join(projectCache(root) ?? temporaryCache(), 'programs'),
  }
  const { Graph } = await import('./build/graph.ts')
  return { recipe, graph: new Graph(recipe, LOADER_FLAGS.test(nodeArgs.join(' ')) || 'pnp' in process.versions) }
}
