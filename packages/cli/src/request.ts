import path from 'node:path'
import { parseArgs } from 'node:util'
import { commandLinePlugin, type Options, type Overrides, vitestFlags } from '@testscript/plugin'
import {
  type CaseInfo,
  didYouMean,
  findProgram,
  messageOf,
  programKind,
  relativePath,
  statOf,
  TIERS,
  withSlashes,
} from '@testscript/runtime'
import { pinsClause } from '@testscript/sh'
import type { ViteUserConfig } from 'vitest/config'
import { type CliOptions, createVitest, parseCLI, type Vitest } from 'vitest/node'
import { type Arguments, BadUsage, FLAGS, flagsAmong, readChoice } from './flags.ts'
import { judgeOptions } from './judge.ts'

/** A command line, in the terms of Vitest and the plugin. */
export interface Request {
  options: CliOptions
  overrides: Overrides
  /** `file:line` arguments, which Vitest resolves to cases. */
  locations: string[]
  /** Call after discovery. Says which of the given paths led to no script. */
  unmatched: () => string[]
}

export function toRequest({ flags, rest }: Arguments): Request {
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

  const targets = paths.map(toTarget)
  const used = new Set<Target>()
  const [filters = [], clauses = []] = [flags.get('filter'), flags.get('ref')]
  for (const clause of clauses)
    if (!/^\d/.test(clause)) throw new BadUsage(`a clause is a number such as 2.10, not "${clause}"`)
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
      (clauses.length === 0 || cases().some(({ reference }) => clauses.some((clause) => pinsClause(reference, clause))))
    )
  }
  const pathsOf = (kind: Target['kind']): string[] =>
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

/** A file, a folder or, as in Vitest, a piece of a path. */
interface Target {
  given: string
  path: string
  kind: 'file' | 'folder' | 'text'
  /** `:12`, or nothing. */
  line: string
}

function toTarget(given: string): Target {
  const [line = ''] = statOf(given) ? [] : (/:\d+$/.exec(given) ?? [])
  const absolute = path.resolve(given.slice(0, given.length - line.length))
  const stats = statOf(absolute)
  return {
    given,
    line,
    path: withSlashes(absolute).replace(/\/$/, ''),
    kind: !stats ? 'text' : stats.isDirectory() ? 'folder' : 'file',
  }
}

function describeUnmatched({ given, kind }: Target): string {
  if (kind === 'text') return `${given}: no such file or folder, and no script's path contains it`
  if (kind === 'folder') return `${given}: there is no script in this folder`
  return /\.sh$/i.test(given) || programKind(given) === 'script'
    ? `${given}: not a test, since no EXPECT_…, POSIX_REF or XFAIL header comes before its first command`
    : `${given}: its format is turned off`
}

const NOT_FOR_SCRIPTS = /^--(testTimeout|hookTimeout|environment|dom|globals|browser|expect)$/

function parseVitestArguments(args: string[]): { filter: string[]; options: CliOptions } {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  const given = flagsAmong(args)
  const known = given.length > 0 ? vitestFlags(parseCLI) : []
  const plain = (flag: string): string =>
    flag.replace(/^--no-/, '--').replace(/(?<=\w)-(\w)/g, (_, letter: string) => letter.toUpperCase())
  // Short flags may be written together.
  const single = given.flatMap((flag) =>
    flag.startsWith('--') ? flag : Array.from(flag.slice(1), (letter) => `-${letter}`),
  )
  const unknown = single.find((flag) => /^-[hv]$/.test(flag) || !known.some((each) => plain(each) === plain(flag)))
  const ours = Object.keys(FLAGS).map((name) => `--${name}`)
  if (unknown) throw new BadUsage(`unknown flag ${unknown}${didYouMean(unknown, [...ours, ...known])}`)
  const ignored = given.find((flag) => NOT_FOR_SCRIPTS.test(plain(flag)))
  if (ignored)
    throw new BadUsage(
      `${ignored} has no effect on scripts${/timeout/i.test(ignored) ? '; use --timeout SECONDS' : ''}`,
    )
  try {
    // `run` and `watch` mean what they do to Vitest, unless there is a folder of that name.
    const mode = /^(run|watch|related)$/.test(args[0] ?? '') && !statOf(args[0] ?? '') ? [] : ['run']
    const { filter, options } = parseCLI(['vitest', ...mode, ...args.slice(0, end)])
    const { exclude, ...others } = options
    // Vitest's parser makes the number 2.1 of `-t 2.10`.
    const { values } = parseArgs({ args, options: { testNamePattern: { type: 'string', short: 't' } }, strict: false })
    if (typeof others.testNamePattern === 'number')
      others.testNamePattern = String(values.testNamePattern).replace(/^=/, '')
    return {
      filter: [...filter, ...args.slice(end + 1)],
      options: { ...others, ...(exclude && { cliExclude: [exclude].flat() }) },
    }
  } catch (error) {
    throw new BadUsage(messageOf(error))
  }
}

function readTimeout(flags: Arguments['flags']): number | undefined {
  const text = flags.get('timeout')?.at(-1)
  if (text === undefined) return flags.has('no-timeout') ? 0 : undefined
  if (flags.has('no-timeout')) throw new BadUsage('--timeout and --no-timeout contradict each other')
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text)) throw new BadUsage(`--timeout takes a number of seconds, not "${text}"`)
  return Number(text) * 1000
}

/** Paths on the command line are relative to the current directory, where options are relative to `root`. */
function pluginOptions(flags: Arguments['flags'], files: string[], root: string): Options {
  const options: Options = {}
  const shell = flags
    .get('shell')
    ?.map((each) => (root !== process.cwd() && /^[^\s/]+\//.test(each) ? path.resolve(each) : each))
  if (shell || flags.has('strict-headers'))
    options.sh = { ...(shell && { shell }), ...(flags.has('strict-headers') && { strictHeaders: true }) }
  const isFolder = (value: string): boolean => statOf(value)?.isDirectory() === true
  const folders = (flags.get('bin') ?? []).filter(isFolder).map((folder) => path.resolve(folder))
  const bins = flags
    .get('bin')
    ?.filter((value) => !isFolder(value))
    .map(readBin)
  const [repeated] = bins?.find(([name], index) => bins.findIndex(([other]) => other === name) < index) ?? []
  if (repeated) throw new BadUsage(`--bin names ${repeated} twice`)
  if (bins) options.bin = [...folders, Object.fromEntries(bins)]
  if (flags.has('dialect')) options.txtar = { dialect: readChoice(flags, 'dialect', ['go', 'rs'] as const) }
  Object.assign(options, judgeOptions(flags))
  if (flags.has('craftos') || files.some((file) => file.endsWith('.lua'))) options.craftos = true
  if (flags.has('keep-work')) options.keepWork = true
  return options
}

function readBin(pair: string): [string, string] {
  const [, name, file] = /^([^=/]+)=(.+)$/s.exec(pair) ?? []
  if (!name || !file) throw new BadUsage(`--bin takes NAME=PATH or a folder, not "${pair}"`)
  return [name, (statOf(file) ? undefined : findProgram(file, process.env.PATH, process.cwd())) ?? path.resolve(file)]
}

export function viteConfigFor(overrides: Overrides): ViteUserConfig {
  return { plugins: [commandLinePlugin(overrides)] }
}

/** Loads the project's config, if it has one, and lends Vitest to `use` without running anything. */
export async function withVitest<T>(request: Request, use: (vitest: Vitest) => Promise<T>): Promise<T> {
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
