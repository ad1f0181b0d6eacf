import { platform } from '../platform/index.ts'

export { programKind } from './program-kind.ts'

/** The first program called `name` on `searchPath`. A path is taken from `cwd` instead. */
export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  return platform.findProgram(name, searchPath, cwd)
}

/** Why `file` cannot be started, as far as that shows beforehand. `searchPath` is the `PATH` that it would get. */
export function whyUnstartable(file: string, searchPath?: string): string | undefined {
  return platform.whyUnstartable(file, searchPath)
}
