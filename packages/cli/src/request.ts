import { commandLinePlugin, type Overrides } from '@testscript/plugin'
import { relativePath, withSlashes } from '@testscript/runtime/files'
import { type CaseInfo, TIERS } from '@testscript/runtime/format'
import type { ViteUserConfig } from 'vitest/config'
import { type CliOptions, createVitest, type Vitest } from 'vitest/node'
import { type Arguments, BadUsage } from './flags.ts'
import { clauseFilter } from './format-flags.ts'
import { describeUnmatched, type PathArgument, readPathArgument } from './path-arguments.ts'
import { pluginOptions } from './plugin-options.ts'
import { parseVitestArguments } from './vitest-arguments.ts'

/** A command line, in the terms of Vitest and the plugin. */
export interface RunRequest {
  options: CliOptions
  overrides: Overrides
  /** `file:line` arguments, which Vitest resolves to cases. */
  locations: string[]
  /** Call after discovery. Says which of the given paths led to no script. */
  unmatched: () => string[]
}

export function toRequest({ flags, rest }: Arguments): RunRequest {
  const { filter: paths, options } = parseVitestArguments(rest)
  options.watch ??= Boolean(options.ui)
  // Vitest refuses these two without it.
  if (options.inspect || options.inspectBrk) options.fileParallelism ??= false
  if (flags.has('update')) options.update = true
  const tiers = TIERS.filter((tier) => flags.has(tier))
  if (flags.has('semantic') && flags.has('no-semantic'))
    throw new BadUsage('--semantic and --no-semantic contradict each other')
  const tags = [options.tagsFilter ?? [], tiers.join(' || ') || [], flags.has('no-semantic') ? '!semantic' : []].flat()
  if (tags.length > 0) options.tagsFilter = tags

  const targets = paths.map(readPathArgument)
  const used = new Set<PathArgument>()
  const filters = flags.get('filter') ?? []
  const fitsClauses = clauseFilter(flags)
  const byPath = new Map(targets.map((target) => [target.path, target]))
  const wide = targets.filter(({ kind }) => kind !== 'file')
  const selects = (file: string, cases: () => CaseInfo[]): boolean => {
    const relative = relativePath(process.cwd(), file)
    const hits = [
      byPath.get(file) ?? [],
      wide.filter((each) =>
        each.kind === 'folder' ? file.startsWith(`${each.path}/`) : relative.includes(withSlashes(each.given)),
      ),
    ].flat()
    for (const hit of hits) used.add(byPath.get(hit.path) ?? hit)
    return (
      (targets.length === 0 || hits.length > 0) &&
      (filters.length === 0 || filters.some((text) => relative.includes(withSlashes(text)))) &&
      fitsClauses(cases)
    )
  }
  const pathsOf = (kind: PathArgument['kind']): string[] =>
    targets.filter((target) => target.kind === kind).map((target) => target.path)
  const hasLines = targets.some(({ line }) => line)
  if (hasLines) options.includeTaskLocation = true
  const overrides: Overrides = {
    optionsFor: (root) => pluginOptions(flags, pathsOf('file'), root),
    files: pathsOf('file'),
    folders: pathsOf('folder'),
    selects,
    timeout: readTimeout(flags),
    verbose: flags.has('verbose'),
  }
  return {
    options,
    overrides,
    locations: hasLines
      ? targets.map((target) => (target.kind === 'text' ? target.given : target.path + target.line))
      : [],
    unmatched: () => [...byPath.values()].filter((target) => !used.has(target)).map(describeUnmatched),
  }
}

function readTimeout(flags: Arguments['flags']): number | undefined {
  const text = flags.get('timeout')?.at(-1)
  if (text === undefined) return flags.has('no-timeout') ? 0 : undefined
  if (flags.has('no-timeout')) throw new BadUsage('--timeout and --no-timeout contradict each other')
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new BadUsage(`--timeout takes a number of seconds, not "${text}"`)
  return Number(text) * 1000
}

export function viteConfigFor(overrides: Overrides): ViteUserConfig {
  return { plugins: [commandLinePlugin(overrides)] }
}

/** Loads the project's config, if it has one, and lends Vitest to `use` without running anything. */
export async function withVitest<T>(request: RunRequest, use: (vitest: Vitest) => Promise<T>): Promise<T> {
  process.env.VITEST = 'true'
  process.env.NODE_ENV ??= 'test'
  const config = viteConfigFor(request.overrides)
  const vitest = await createVitest('test', { ...request.options, watch: false }, config)
  try {
    return await use(vitest)
  } finally {
    await vitest.close()
  }
}
