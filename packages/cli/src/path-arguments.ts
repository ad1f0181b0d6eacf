import path from 'node:path'
import { whyNotRun } from '@testscript/plugin'
import { statOf, withSlashes } from '@testscript/runtime/files'

/** A file, a folder or, as in Vitest, a piece of a path. */
export interface PathArgument {
  given: string
  path: string
  kind: 'file' | 'folder' | 'text'
  /** `:12`, or nothing. */
  line: string
}

export function readPathArgument(given: string): PathArgument {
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

export function describeUnmatched({ given, kind }: PathArgument): string {
  if (kind === 'text') return `${given}: no such file or folder, and no script's path contains it`
  if (kind === 'folder') return `${given}: there is no script in this folder`
  return `${given}: ${whyNotRun(given)}`
}
