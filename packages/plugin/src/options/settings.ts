import path from 'node:path'
import type { CraftosOptions } from '@testscript/craftos'
import type { CaseInfo, JudgeOption } from '@testscript/runtime'
import type { ShOptions } from '@testscript/sh'
import type { TxtarOptions } from '@testscript/txtar'
import type { Vitest } from 'vitest/node'
import type { Alias as ViteAlias } from 'vite'
import type { Alias } from '@testscript/programs'
import type { BinOptions, FileOptions, Options } from './types.ts'

export interface Globs {
  /** None where the user gave none. */
  include: string[] | undefined
  exclude: string[]
}

export interface FormatOptions {
  txtar: TxtarOptions
  sh: ShOptions
  craftos: CraftosOptions
}

export type FormatName = keyof FormatOptions

/** The options with defaults filled in and paths made absolute. Plain data, so that it can cross into a worker. */
export interface Settings {
  root: string
  bin: Record<string, BinOptions & { nodeArgs: string[] }>
  /** Those of the project's Vite config, for programs that are built from source. None in a worker's own settings. */
  aliases: Alias[] | undefined
  env: Record<string, string>
  conditions: Record<string, boolean>
  setup: string | undefined
  keepWork: boolean
  inputs: string[] | undefined
  judge: JudgeOption | undefined
  rejudge: boolean
  /** Only those that are on. */
  formats: { [Name in FormatName]?: FormatOptions[Name] & Globs }
}

/** What the command line asks of a run, on top of the options. */
export interface Overrides {
  /** The options to lay over those of the project at `root`. */
  optionsFor: (root: string) => Options
  /** Absolute paths of scripts that were named, and run whatever the globs say. */
  files: string[]
  /** Folders that were named. If the globs find no script in one, the default globs are tried there. */
  folders: string[]
  /** Whether to keep a script that was found. */
  selects?: (file: string, cases: () => CaseInfo[]) => boolean
  /** Beats every time limit but the watchdog's. */
  timeout?: number
  verbose?: boolean
  /** The scripts are only to be read, so no worker will be needed. */
  runsNothing?: boolean
  /** Called once the config is resolved, before reporters are made. */
  configure?: (vitest: Vitest) => void
}

function toList(value: string | string[] | undefined): string[] {
  return value === undefined ? [] : [value].flat()
}

function globsOf({ include, exclude }: FileOptions): Globs {
  return { include: include === undefined ? undefined : toList(include), exclude: toList(exclude) }
}

/** The options of a format that is on. */
function enabled<T extends object>(value: boolean | T | undefined): Partial<T> | undefined {
  return value === true ? {} : value || undefined
}

export function resolveSettings(options: Options, root: string, aliases?: readonly ViteAlias[]): Settings {
  const absolute = (file: string): string => path.resolve(root, file)
  const txtar = enabled(options.txtar ?? true)
  const sh = enabled(options.sh ?? true)
  const craftos = enabled(options.craftos)
  const mounts = Array.isArray(craftos?.mounts)
    ? craftos.mounts.map((folder) => [folder, folder])
    : Object.entries(craftos?.mounts ?? {})
  const bin = Object.entries(options.bin ?? {}).map(([name, value]) => {
    const { entry, nodeArgs = [], bundle } = typeof value === 'string' ? { entry: value } : value
    return [name, { entry: absolute(entry), nodeArgs, bundle }] as const
  })
  return {
    root,
    bin: Object.fromEntries(bin),
    aliases: aliases?.map(({ find, replacement }) => ({
      find: typeof find === 'string' ? find : { source: find.source, flags: find.flags },
      replacement,
    })),
    env: options.env ?? {},
    conditions: options.conditions ?? {},
    setup: options.setup && absolute(options.setup),
    keepWork: options.keepWork ?? false,
    inputs: options.inputs,
    judge: options.judge || undefined,
    rejudge: options.rejudge ?? false,
    formats: {
      txtar: txtar && {
        ...globsOf(txtar),
        dialect: txtar.dialect ?? 'go',
        timeout: txtar.timeout ?? 30_000,
        requireExplicitExec: txtar.requireExplicitExec ?? false,
        requireUniqueNames: txtar.requireUniqueNames ?? false,
        continueOnError: txtar.continueOnError ?? false,
      },
      sh: sh && {
        ...globsOf(sh),
        shells: toList(sh.shell),
        timeout: sh.timeout ?? 5000,
        strictHeaders: sh.strictHeaders ?? false,
      },
      craftos: craftos && {
        ...globsOf(craftos),
        executable: craftos.executable ?? 'craftos',
        mounts:
          craftos.mounts &&
          Object.fromEntries(mounts.map(([guest = '', host = '']) => [path.posix.resolve('/', guest), absolute(host)])),
        packagePath: toList(craftos.packagePath),
        timeout: craftos.timeout ?? 3000,
        watchdog: craftos.watchdog,
      },
    },
  }
}

/** `base` with `extra` laid over it, key by key within each option. */
export function mergeOptions(base: Options, extra: Options): Options {
  const merged = Object.entries(extra).map(([key, value]: [string, unknown]) => {
    const own: unknown = Reflect.get(base, key)
    if (typeof own !== 'object' || key === 'judge') return [key, value]
    return [key, value === true ? own : typeof value === 'object' ? { ...own, ...value } : value]
  })
  return { ...base, ...(Object.fromEntries(merged) as Options) }
}
