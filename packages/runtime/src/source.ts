import { ScriptError, toScriptError } from './errors.ts'
import { readRegularFile } from './files.ts'

/** A script file as it was read. */
export interface Source {
  /** Absolute. */
  path: string
  bytes: Buffer
}

export function readSource(path: string): Source {
  try {
    const bytes = readRegularFile(path)
    if (/^(fffe|feff)/.test(bytes.toString('hex', 0, 2)))
      throw new Error('the file is saved as UTF-16; save it as UTF-8')
    return { path, bytes }
  } catch (error) {
    throw new ScriptError('broken', toScriptError(error).message, { frames: [{ file: path, line: 0 }] })
  }
}

/** The length of the UTF-8 byte-order mark that `bytes` start with: 3 or 0. */
export function bomLength(bytes: Buffer): number {
  return bytes.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0
}

/** A script's text split at LF, without a byte-order mark. Lines keep their CR. */
export function linesOf(bytes: Uint8Array): string[] {
  return new TextDecoder().decode(bytes).split('\n')
}
