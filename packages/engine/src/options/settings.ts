import path from 'node:path'
import type { Alias } from '@testscript/programs'
import type { JudgeOption } from '@testscript/runtime/case'
import { type FileOptions, toList } from '@testscript/runtime/definition'
import { withSlashes } from '@testscript/runtime/files'
import { FORMAT_NAMES, type FormatName, type FormatOptions, FORMATS, type GivenOptions } from '../formats.ts'
import { programsIn } from './bin-folders.ts'
import type { BinOptions, Options } from './types.ts'

export interface Globs {
  /** It is undefined where the user gave none. */
  include: string[] | undefined
  exclude: string[]
}

/** The options with defaults filled in and paths made absolute. Plain data, so that it can cross into a worker. */
export interface Settings {
  root: string
  bin: Record<string, BinOptions & { nodeArgs: string[] }>
  /** The folders that `bin` names. What was in them when the config was read is in `bin` too. */
  binFolders: string[]
  /**
   * Those of the project's Vite config, for programs that are built from source. It is undefined in a worker's own
   * settings.
   */
  aliases: Alias[] | undefined
  env: Record<string, string>
  conditions: Record<string, boolean>
  setup: string | undefined
  inputs: string[] | undefined
  keepWork: boolean
  judge: JudgeOption | undefined
  rejudge: boolean
  /** Only those that are on. */
  formats: { [Name in FormatName]?: FormatOptions[Name] & Globs }
}

function resolveFormat<Name extends FormatName>(
  name: Name,
  options: Options,
  root: string,
): (FormatOptions[Name] & Globs) | undefined {
  const value = options[name] ?? FORMATS[name].isOnByDefault
  if (value === false) return undefined
  const given = (value === true ? {} : value) as GivenOptions[Name] & FileOptions
  const include = given.include === undefined ? undefined : toList(given.include)
  return { ...FORMATS[name].resolve(given, root), include, exclude: toList(given.exclude) }
}

export function resolveSettings(
  options: Options,
  root: string,
  aliases?: readonly { find: string | RegExp; replacement: string }[],
): Settings {
  const absolute = (file: string): string => path.resolve(root, file)
  const given = [options.bin ?? []].flat()
  const binFolders = given.filter((each) => typeof each === 'string').map(absolute)
  const named = given.flatMap((each) => (typeof each === 'string' ? [] : Object.entries(each)))
  const bin = named.map(([name, value]) => {
    const { entry, nodeArgs = [], bundle } = typeof value === 'string' ? { entry: value } : value
    return [name, { entry: absolute(entry), nodeArgs, bundle }] as const
  })
  return {
    root,
    bin: { ...programsIn(binFolders), ...Object.fromEntries(bin) },
    binFolders,
    aliases: aliases?.map(({ find, replacement }) => ({
      find: typeof find === 'string' ? find : { source: find.source, flags: find.flags },
      replacement,
    })),
    env: options.env ?? {},
    conditions: options.conditions ?? {},
    setup: options.setup && withSlashes(absolute(options.setup)),
    inputs: options.inputs,
    keepWork: options.keepWork ?? false,
    judge: options.judge || undefined,
    rejudge: options.rejudge ?? false,
    formats: Object.fromEntries(FORMAT_NAMES.map((name) => [name, resolveFormat(name, options, root)])),
  }
}

/** `base` with `extra` laid over it, key by key within each option. */
export function mergeOptions(base: Options, extra: Options): Options {
  const merged = Object.entries(extra).map(([key, value]: [string, unknown]) => {
    const own: unknown = Reflect.get(base, key)
    if (key === 'bin') return [key, [own ?? [], value ?? []].flat()]
    if (typeof own !== 'object' || key === 'judge') return [key, value]
    return [key, value === true ? own : typeof value === 'object' ? { ...own, ...value } : value]
  })
  return { ...base, ...(Object.fromEntries(merged) as Options) }
}
