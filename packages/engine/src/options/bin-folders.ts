import path from 'node:path'
import type { Bin } from '@testscript/programs'
import { ScriptError } from '@testscript/runtime/errors'
import { executablesIn } from '@testscript/runtime/process'

/** The executables in these folders, by name. An earlier folder wins, as on `PATH`. */
export function programsIn(folders: string[]): Record<string, Bin> {
  const entriesOf = (folder: string): [string, Bin][] =>
    executablesIn(folder).map((name) => [name, { entry: path.join(folder, name), nodeArgs: [] }])
  return Object.fromEntries(folders.toReversed().flatMap(entriesOf))
}

/** A script would otherwise run whatever has the same name on `PATH`. */
export function requirePrograms(folders: string[]): void {
  const empty = folders.find((folder) => executablesIn(folder).length === 0)
  if (empty === undefined) return
  const advice = `for a single program, write bin: { name: 'path' }`
  throw new ScriptError('setup', `bin names ${empty}, which is not a folder with an executable in it; ${advice}`)
}
