import fs from 'node:fs'

/** The start of a file, as Latin-1. None if it cannot be read, which a binary need not be. */
export function headOf(file: string): string | undefined {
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

export function kindOf(head: string | undefined): 'script' | 'binary' | 'text' {
  if (head?.startsWith('#!')) return 'script'
  return head === undefined || head.includes('\0') ? 'binary' : 'text'
}

export function programKind(file: string): ReturnType<typeof kindOf> {
  return kindOf(headOf(file))
}
