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

/** The start of a file, as Latin-1. None if it cannot be read, which a binary need not be. */
function headOf(file: string): string | undefined {
  const head = Buffer.alloc(256)
  try {
    const fd = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
    try {
      return head.toString('latin1', 0, fs.readSync(fd, head))
    } finally {
      fs.closeSync(fd)
    }
  } catch {
    return undefined
  }
}

function kindOf(head: string | undefined): 'script' | 'binary' | 'text' {
  if (head?.startsWith('#!')) return 'script'
  return head === undefined || head.includes('\0') ? 'binary' : 'text'
}

export function programKind(file: string): ReturnType<typeof kindOf> {
  return kindOf(headOf(file))
}

/** Why `file` cannot be started, as far as that shows beforehand. */
export function whyUnstartable(file: string): string | undefined {
  const stats = statOf(file)
  if (!stats) return 'no such file'
  if (!stats.isFile()) return 'it is not a file'
  if ((stats.mode & 0o111) === 0) return 'it has no execute permission'
  const head = headOf(file)
  // Node would quietly hand such a file to sh.
  if (kindOf(head) === 'text') return 'it is not a binary and has no #! line'
  const interpreter = /^#![ \t]*(\/[!-~\r]*)[ \t\n]/.exec(head ?? '')?.[1]
  if (interpreter === undefined || statOf(interpreter)) return undefined
  return interpreter.endsWith('\r')
    ? 'its #! line ends with CRLF; save it with LF'
    : `its interpreter ${interpreter} does not exist`
}
