import path from 'node:path'
import { headOf, kindOf } from '../../process/program-kind.ts'
import { statOf } from '../../stat.ts'

function isExecutable(file: string): boolean {
  const stats = statOf(file)
  return stats !== undefined && !stats.isDirectory() && (stats.mode & 0o111) !== 0
}

export function findProgram(name: string, searchPath: string | undefined, cwd: string): string | undefined {
  const directories = name.includes('/') ? [''] : searchPath ? searchPath.split(':') : []
  for (const directory of directories) {
    const file = path.resolve(cwd, directory, name)
    if (isExecutable(file)) return file
  }
  return undefined
}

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
