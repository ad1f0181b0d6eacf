import fs from 'node:fs'
import { statOf } from '../files.ts'
import { platform } from '../platform/index.ts'

export { programKind } from './program-kind.ts'

/** The first program called `name` on `searchPath`. A path is taken from `cwd` instead. */
export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  return platform.findProgram(name, searchPath, cwd)
}

/** The names of the programs that `folder` would put on `PATH`. */
export function executablesIn(folder: string): string[] {
  const names = statOf(folder)?.isDirectory() ? fs.readdirSync(folder) : []
  const files = names.filter((name) => !name.startsWith('.') && findProgram(name, '.', folder))
  return [...new Set(files.map((file) => platform.programName(file)))]
}

/** Why `file` cannot be started, as far as that shows beforehand. `searchPath` is the `PATH` that it would get. */
export function whyUnstartable(file: string, searchPath?: string): string | undefined {
  return platform.whyUnstartable(file, searchPath)
}
