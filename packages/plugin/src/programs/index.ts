import fs from 'node:fs'
import path from 'node:path'
import {
  messageOf,
  type Program,
  programKind,
  ScriptError,
  shippedFile,
  statOf,
  whyUnstartable,
} from '@testscript/runtime'
import { tracedLaunch } from '../coverage/shell-trace.ts'
import type { Settings } from '../options/settings.ts'
import { cachedBuild, type Stored } from './cache.ts'
import { isJavaScript, needsCompiling, PRELOAD_FILE, type Recipe } from './recipe.ts'
import { findToolchain } from './toolchain.ts'

type Bin = Settings['bin'][string]

/** Makes each entry of the `bin` option ready to start. One that is missing is an error only for scripts that need it. */
export function preparePrograms(settings: Settings, coverageDirectory?: string): Promise<Map<string, Program>> {
  return mapBins(settings, async (bin, name) => {
    try {
      return await prepare(name, bin, settings, coverageDirectory)
    } catch (error) {
      return { error: new ScriptError('setup', `bin.${name} cannot start: ${messageOf(error)}`) }
    }
  })
}

/**
 * For each entry of the `bin` option, the project's files whose change can alter it, including some that do not exist
 * yet. It builds what is stale, so that workers find it ready if `coverage` is what their run has.
 */
export function programInputs(settings: Settings, coverage = false): Promise<Map<string, string[]>> {
  return mapBins(settings, async (bin) => {
    if (!isForNode(bin.entry) || !statOf(bin.entry)?.isFile()) {
      return [...new Set([bin.entry, ...(statOf(bin.entry) ? [fs.realpathSync(bin.entry)] : [])])]
    }
    const built = await build(bin, settings, coverage).catch(() => undefined)
    return [...new Set([bin.entry, ...(built?.inputs ?? [])])]
  })
}

async function mapBins<T>({ bin }: Settings, each: (bin: Bin, name: string) => Promise<T>): Promise<Map<string, T>> {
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

async function prepare(name: string, bin: Bin, settings: Settings, coverage: string | undefined): Promise<Program> {
  const { entry, nodeArgs } = bin
  const reason = isForNode(entry) && statOf(entry)?.isFile() ? undefined : whyUnstartable(entry)
  if (reason) throw new Error(`${entry}: ${reason}`)
  if (coverage) fs.mkdirSync(coverage, { recursive: true })
  if (!isForNode(entry) && !(coverage && isNodeScript(entry)))
    return (coverage && tracedLaunch(entry, coverage)) || { file: entry, args: [], env: {} }

  const preloads = coverage ? [shippedFile('dist/covered.cjs')] : []
  if (needsCompiling(entry) || (bin.bundle && isForNode(entry))) {
    const { error, directory } = await build(bin, settings, coverage !== undefined)
    if (error) return { error: new ScriptError('setup', `bin.${name} did not build: ${error.message}`, error) }
    preloads.push(path.join(directory, PRELOAD_FILE))
  }
  const args = [...nodeArgs, ...preloads.map((file) => `--require=${file}`), entry]
  return { file: process.execPath, args, env: coverage ? { NODE_V8_COVERAGE: coverage } : {} }
}

async function build(
  { entry, nodeArgs, bundle }: Bin,
  { root, aliases }: Settings,
  coverage: boolean,
): Promise<Stored> {
  const recipe: Recipe = {
    entry: fs.realpathSync(entry),
    root,
    aliases,
    conditions: nodeArgs.flatMap((arg, index) =>
      /^(-C|--conditions)$/.test(nodeArgs[index - 1] ?? '') ? arg : (/^--conditions=(.*)/.exec(arg)?.[1] ?? []),
    ),
    bundle: bundle ?? needsCompiling(entry),
    coverage,
    toolchain: findToolchain(),
  }
  return cachedBuild(recipe, async () => (await import('./build/index.ts')).buildProgram(recipe))
}
