import path from 'node:path'
import { withSlashes } from '@testscript/runtime/files'
import picomatch from 'picomatch'
import type { Globs } from './options/settings.ts'

/** The folders that are never searched for scripts. */
export const NEVER_SEARCHED: string[] = ['**/node_modules/**', '**/.git/**']

/** The globs of one format, with its defaults filled in, and relative to the root. */
export interface ResolvedGlobs {
  include: string[]
  exclude: string[]
  /** The user gave these globs. Then files that Git ignores count too, and matching nothing is an error. */
  chosen: boolean
  matches: (relative: string) => boolean
}

export function resolveGlobs(globs: Globs, defaults: string[], root: string): ResolvedGlobs {
  const relative = (pattern: string): string =>
    pattern.startsWith(`${root}/`) ? pattern.slice(root.length + 1) : pattern.replace(/^\.\//, '')
  const given = (globs.include ?? defaults).map((each) => (path.isAbsolute(each) ? withSlashes(each) : each))
  const include = given.filter((pattern) => !pattern.startsWith('!')).map(relative)
  const negated = given.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))
  // A folder's bare name leaves out all that is in it.
  const left = [...globs.exclude, ...negated]
    .map(relative)
    .flatMap((pattern) => [pattern, `${pattern.replace(/\/$/, '')}/**`])
  const exclude = [...(include.some((pattern) => pattern.includes('node_modules')) ? [] : NEVER_SEARCHED), ...left]
  const absolute = picomatch(
    include.filter((pattern) => path.isAbsolute(pattern)),
    { dot: true },
  )
  const [included, excluded] = [picomatch(include, { dot: true }), picomatch(exclude, { dot: true })]
  const matches = (file: string): boolean =>
    (included(file) || absolute(withSlashes(path.resolve(root, file)))) && !excluded(file)
  return { include, exclude, chosen: globs.include !== undefined, matches }
}
