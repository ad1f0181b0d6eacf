import fs from 'node:fs'

/** The start of a file, as Latin-1. Returns undefined if it cannot be read: a binary may be executable but not readable. */
export function headOf(file: string, length = 256): string | undefined {
  const head = Buffer.alloc(length)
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

export function kindOf(head: string | undefined): 'script' | 'binary' | 'text' {
  if (head?.startsWith('#!')) return 'script'
  return head === undefined || head.includes('\0') ? 'binary' : 'text'
}

export function programKind(file: string): ReturnType<typeof kindOf> {
  return kindOf(headOf(file))
}
