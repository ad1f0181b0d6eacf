import path from 'node:path'
import { withSlashes } from '@testscript/runtime/files'
import { askTool } from '@testscript/runtime/process'

function list(root: string, command: string, args: string[]): string[] {
  const up = askTool('git', ['rev-parse', '--show-cdup'], root)?.trim()
  if (up === undefined) return []
  const top = path.resolve(root, up)
  const names = askTool('git', [command, '-z', ...args], top)?.split('\0') ?? []
  return names.filter(Boolean).map((name) => withSlashes(path.join(top, name)))
}

/** The files of the whole repository that `root` lies in. None outside one. */
export function trackedFiles(root: string): string[] {
  return list(root, 'ls-files', [])
}

/** The files that were removed or renamed, by their old names. Vitest asks Git only for the new name. */
export function removedFiles(root: string, since: string | boolean | undefined): string[] {
  const ranges = typeof since === 'string' ? ['--cached', `${since}...HEAD`] : ['--cached']
  return ranges.flatMap((range) => list(root, 'diff', ['--name-only', '--no-renames', '--diff-filter=D', range, '--']))
}
