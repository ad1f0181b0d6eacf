import path from 'node:path'
import {
  type FileOptions,
  type FormatDefinition,
  list,
  map,
  text,
  texts,
  time,
  toList,
} from '@testscript/runtime/definition'
import * as v from 'valibot'
import type { CraftosSettings } from './options.ts'

/** Options of ComputerCraft Lua tests. The default globs find `tests/*.lua`, and each `_spec.lua` file under `spec`. */
export interface CraftosOptions extends FileOptions {
  /**
   * The CraftOS-PC program: a name on `PATH`, or a path. The default is also looked for where macOS and Windows install it.
   * @default 'craftos'
   */
  executable?: string
  /**
   * What the computer sees, read-only: folders to mount under their own names, or guest paths mapped to host folders.
   * @default those of `trapos`, `apis`, `programs`, `servers`, `startup`, `tests`, `src` and `spec` that exist
   */
  mounts?: string[] | Record<string, string>
  /** Templates to add to Lua's `package.path`, such as `'/src/?.lua'`. */
  packagePath?: string | string[]
  /**
   * Milliseconds after which Lua cancels a case; 0 for no limit.
   * @default 3000
   */
  timeout?: number
  /**
   * Milliseconds that code may run without yielding before the case fails, as on a real computer; 0 for no limit.
   * @default 7000
   */
  yieldTimeout?: number
  /**
   * Milliseconds without a case starting or ending, after which the emulator is killed; 0 for no limit.
   * @default `TRAP_CCLIBS_TEST_TIMEOUT_SECONDS` from the environment or `.env`, or else 4000 above the case timeout and at least 7000
   */
  watchdog?: number
}

export const craftos: FormatDefinition<CraftosOptions, CraftosSettings> = {
  extension: '.lua',
  isOnByDefault: false,
  hintWhenOff: 'This project has Lua tests. To run them in CraftOS-PC, pass --craftos or set the option craftos: true.',
  include: ['tests/*.lua', 'spec/**/*_spec.lua'],
  includeInDirectory: ['*.lua'],
  schema: {
    executable: text,
    mounts: v.lazy((input) => (Array.isArray(input) ? list : map(text, text))),
    packagePath: texts,
    yieldTimeout: time,
    watchdog: time,
  },
  resolve: (given, root) => ({
    executable: given.executable ?? 'craftos',
    mounts: given.mounts && resolveMounts(given.mounts, root),
    packagePath: toList(given.packagePath),
    timeout: given.timeout ?? 3000,
    yieldTimeout: given.yieldTimeout ?? 7000,
    watchdog: given.watchdog,
  }),
  create: async (options) => (await import('./format.ts')).craftos(options),
}

function resolveMounts(mounts: string[] | Record<string, string>, root: string): Record<string, string> {
  const pairs = Array.isArray(mounts) ? mounts.map((folder) => [folder, folder] as const) : Object.entries(mounts)
  return Object.fromEntries(pairs.map(([guest, host]) => [path.posix.resolve('/', guest), path.resolve(root, host)]))
}
