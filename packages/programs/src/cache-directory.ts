import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { ScriptError } from '@testscript/runtime/errors'
import { ancestors, statOf } from '@testscript/runtime/files'

/** Makes the directory, and gives its real path if it can be written to. */
function makeUsable(directory: string, mode: number): string | undefined {
  try {
    fs.mkdirSync(directory, { recursive: true, mode })
    fs.accessSync(directory, fs.constants.W_OK)
    // The code in this directory gets run, so it must not belong to another user.
    return fs.lstatSync(directory).uid === (process.getuid?.() ?? 0) ? fs.realpathSync(directory) : undefined
  } catch {
    return undefined
  }
}

/** Our folder in the nearest node_modules, if it can be used. */
export function projectCache(root: string): string | undefined {
  const modules = ancestors(root)
    .map((directory) => path.join(directory, 'node_modules'))
    .find((directory) => statOf(directory)?.isDirectory())
  return modules && makeUsable(path.join(modules, '.cache/vitest-testscript'), 0o777)
}

/** A private folder among the temporary files, for the builds of a project that has no cache of its own. */
export function temporaryCache(): string {
  const directory = path.join(os.tmpdir(), `vitest-testscript-cache-${process.getuid?.() ?? 0}`)
  const usable = makeUsable(directory, 0o700)
  if (!usable) throw new ScriptError('setup', `there is nowhere to keep the build: cannot use ${directory}`)
  return usable
}
