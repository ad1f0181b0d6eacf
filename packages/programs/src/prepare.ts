import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import {
  type Launch,
  messageOf,
  type Program,
  programKind,
  quoteRegExp,
  ScriptError,
  shippedFile,
  statOf,
  whyUnstartable,
} from '@testscript/runtime'
import { cachedBuild, type Stored } from './cache.ts'
import {
  type Alias,
  isDependency,
  isJavaScript,
  needsCompiling,
  PRELOAD_FILE,
  type Recipe,
  THREADS_FLAG,
} from './recipe.ts'
import { findToolchain } from './toolchain.ts'

/** An entry of the `bin` option. */
export interface Bin {
  /** An absolute path. */
  entry: string
  nodeArgs: string[]
  bundle?: boolean
}

/** All that decides how a project's programs are built. It is plain data, so it can cross into another process. */
export interface ProgramOptions {
  root: string
  bin: Record<string, Bin>
  /** None where the config cannot be seen. Then `askVite` is asked. */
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
  /** How to start an entry that is not for Node, if not as it is. */
  launchOther?: (entry: string) => Launch | undefined
}

/** Makes each entry of the `bin` option ready to start. One that is missing is an error only for scripts that need it. */
export function preparePrograms(
  settings: ProgramOptions,
  circumstances: Circumstances = {},
): Promise<Map<string, PreparedProgram>> {
  return mapBins(settings, async (bin, name) => {
    try {
      return await prepare(name, bin, settings, circumstances)
    } catch (error) {
      return { error: new ScriptError('setup', `bin.${name} cannot start: ${messageOf(error)}`) }
    }
  })
}

/**
 * For each entry of the `bin` option, the project's files whose change can alter it, including some that do not exist
 * yet. It builds what is stale, so that workers find it ready if `coverage` is what their run has.
 */
export function programInputs(settings: ProgramOptions, coverage = false): Promise<Map<string, string[]>> {
  return mapBins(settings, async (bin) => {
    if (!isForNode(bin.entry) || !statOf(bin.entry)?.isFile()) {
      return [...new Set([bin.entry, ...(statOf(bin.entry) ? [fs.realpathSync(bin.entry)] : [])])]
    }
    const built = await build(bin, settings, coverage).catch(() => undefined)
    return [...new Set([bin.entry, ...(built?.inputs ?? [])])]
  })
}

async function mapBins<T>(
  { bin }: ProgramOptions,
  each: (bin: Bin, name: string) => Promise<T>,
): Promise<Map<string, T>> {
  const results = new Map<string, T>()
  // In turn: the bundler has threads of its own, and two names for one program then share a build.
  for (const [name, value] of Object.entries(bin)) results.set(name, await each(value, name))
  return results
}

function isForNode(entry: string): boolean {
  return isJavaScript(entry) || needsCompiling(entry)
}

function isNodeScript(entry: string): boolean {
  return programKind(entry) === 'script' && /^#!\s*(\S*\/env\s+|\S*\/)node\s*\n/.test(fs.readFileSync(entry, 'utf8'))
}

async function prepare(
  name: string,
  bin: Bin,
  settings: ProgramOptions,
  { coverage, askVite, launchOther }: Circumstances,
): Promise<Program> {
  const { entry, nodeArgs } = bin
  const reason = isForNode(entry) && statOf(entry)?.isFile() ? undefined : whyUnstartable(entry)
  if (reason) throw new Error(`${entry}: ${reason}`)
  if (coverage) fs.mkdirSync(coverage, { recursive: true })
  if (!isForNode(entry) && !(coverage && isNodeScript(entry)))
    return launchOther?.(entry) ?? { file: entry, args: [], env: {} }

  const preloads = coverage ? [shippedFile('dist/covered.cjs')] : []
  const isBuilt = needsCompiling(entry) || (bin.bundle && isForNode(entry))
  if (isBuilt) {
    const { error, directory } = await buildWithAliases(bin, settings, coverage !== undefined, askVite)
    if (error) return { error: new ScriptError('setup', `bin.${name} did not build: ${error.message}`, error) }
    preloads.push(path.join(directory, PRELOAD_FILE))
  }
  const flags = [...nodeArgs, ...preloads.map((file) => `--require=${file}`)]
  // Node starts four threads for V8 however few the processors are. The launcher hides this flag.
  const threads = `${THREADS_FLAG}${Math.min(4, os.availableParallelism())}`
  const args = isBuilt ? [threads, ...flags, fs.realpathSync(entry)] : [...flags, entry]
  return { file: process.execPath, args, env: coverage ? { NODE_V8_COVERAGE: coverage } : {} }
}

/** A worker cannot see the config. So for the builder, each import that may be an alias is put to Vite. */
async function buildWithAliases(
  bin: Bin,
  settings: ProgramOptions,
  coverage: boolean,
  askVite: Circumstances['askVite'],
): Promise<Stored> {
  if (settings.aliases || !askVite) return build(bin, settings, coverage)
  const aliases: Alias[] = []
  const asked = new Set<string>()
  for (;;) {
    const built = await build(bin, { ...settings, aliases }, coverage)
    const known = aliases.length
    for (const { specifier, importer, isMissing } of built.foreign) {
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
  { root, aliases }: ProgramOptions,
  coverage: boolean,
): Promise<Stored> {
  const recipe: Recipe = {
    entry: fs.realpathSync(entry),
    root,
    aliases: aliases ?? [],
    conditions: nodeArgs.flatMap((arg, index) =>
      /^(-C|--conditions)$/.test(nodeArgs[index - 1] ?? '') ? arg : (/^--conditions=(.*)/.exec(arg)?.[1] ?? []),
    ),
    bundle: bundle ?? needsCompiling(entry),
    coverage,
    toolchain: findToolchain(),
  }
  return cachedBuild(recipe, async () => (await import('./build/index.ts')).buildProgram(recipe))
}
