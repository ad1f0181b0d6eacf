import fs from 'node:fs'
import path from 'node:path'
import { statOf } from '../files.ts'

function isExecutable(file: string): boolean {
  const stats = statOf(file)
  return stats !== undefined && !stats.isDirectory() && (stats.mode & 0o111) !== 0
}

/** The first executable called `name` on `searchPath`. A name with a slash is taken from `cwd` instead. */
export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  const directories = name.includes('/') ? [''] : searchPath ? searchPath.split(':') : []
  for (const directory of directories) {
    const file = path.resolve(cwd, directory, name)
    if (isExecutable(file)) return file
  }
  return undefined
}

export function programKind(file: string): 'script' | 'binary' | 'text' {
  const head = Buffer.alloc(64)
  let length: number
  try {
    const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
    try {
      length = fs.readSync(fd, head)
    } finally {
      fs.closeSync(fd)
    }
  } catch {
    // A binary may be executable without being readable.
    return 'binary'
  }
  if (head.toString('latin1', 0, 2) === '#!') return 'script'
  return head.subarray(0, length).includes(0) ? 'binary' : 'text'
}

/** Why `file` cannot be started, as far as that shows beforehand. */
export function whyUnstartable(file: string): string | undefined {
  const stats = statOf(file)
  if (!stats) return 'no such file'
  if (!stats.isFile()) return 'it is not a file'
  if ((stats.mode & 0o111) === 0) return 'it has no execute permission'
  // Node would quietly hand such a file to sh.
  return programKind(file) === 'text' ? 'it is not a binary and has no #! line' : undefined
}
