import fs from 'node:fs'
import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import { statOf } from '@testscript/runtime/files'
import { globSync } from 'tinyglobby'
import type { CraftosSettings } from './options.ts'

const DEFAULT_FOLDERS = ['trapos', 'apis', 'programs', 'servers', 'startup', 'tests', 'src', 'spec']

/** A folder of the project, and the absolute path at which the computer sees it. */
export interface Mount {
  guest: string
  host: string
}

type MountOptions = Pick<CraftosSettings, 'mounts'>

export function mountsOf({ mounts }: MountOptions, root: string): Mount[] {
  if (mounts) return Object.entries(mounts).map(([guest, host]) => ({ guest, host }))
  const defaults = DEFAULT_FOLDERS.map((name) => ({ guest: `/${name}`, host: path.join(root, name) }))
  return defaults.filter(({ host }) => statOf(host)?.isDirectory())
}

/** The host's folders that a test can read, as absolute paths. */
export function mountedFolders(options: MountOptions, root: string): string[] {
  return mountsOf(options, root).map(({ host }) => host)
}

/** The emulator drops other characters from a path, and splits a mount at its first `=`. */
export function isMountable(guest: string): boolean {
  return /^[ -~]+$/.test(guest) && !/["*:<>?|=\\]/.test(guest)
}

/** The emulator would go on without a mount that it cannot make. */
export function checkMounts(mounts: Mount[]): void {
  for (const { guest, host } of mounts) {
    const reason = isMountable(guest) ? whyUnreadable(host) : 'a guest path must be ASCII, without "*:<>?|=\\'
    if (!reason) continue
    throw new ScriptError(
      'setup',
      `cannot mount ${host} at ${guest}: ${reason}\nPut that right, or change the option craftos.mounts.`,
    )
  }
}

function whyUnreadable(folder: string): string | undefined {
  const stats = statOf(folder)
  if (!stats) return 'the folder does not exist'
  if (!stats.isDirectory()) return 'it is a file, and only folders can be mounted'
  try {
    fs.accessSync(folder, fs.constants.R_OK | fs.constants.X_OK)
    return undefined
  } catch {
    return 'the folder cannot be read'
  }
}

/** Takes `file` from one side of the innermost mount that holds it to the other. A guest's paths are always POSIX. */
function translate(mounts: Mount[], file: string, from: keyof Mount, to: keyof Mount): string | undefined {
  const paths = { guest: path.posix, host: path }
  const holding = mounts.filter((mount) => file.startsWith(paths[from].join(mount[from], '/')))
  const [mount] = holding.sort((a, b) => b[from].length - a[from].length)
  return mount && paths[to].join(mount[to], ...paths[from].relative(mount[from], file).split(paths[from].sep))
}

export function toGuest(mounts: Mount[], file: string): string | undefined {
  return translate(mounts, path.normalize(file), 'host', 'guest')
}

export function toHost(mounts: Mount[], file: string): string | undefined {
  return translate(mounts, file, 'guest', 'host')
}

/** Every `.lua` file in the mounted folders, by its path on the host. */
export function luaFilesIn(mounts: Mount[]): string[] {
  const found = mounts.flatMap(({ host }) =>
    globSync('**/*.lua', { cwd: host, ignore: ['**/node_modules/**'] }).map((file) => path.join(host, file)),
  )
  return [...new Set(found)].sort()
}
