import { isUtf8 } from 'node:buffer'
import { type Problem, ScriptError, toScriptError } from './errors.ts'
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

/** What would make `lines` of a script be misread. `matters` says whether the exact text of a line does. */
export function textProblems(bytes: Buffer, lines: string[], matters: (line: number) => boolean): Problem[] {
  // As one long line, such a file would be a comment, or one command with all the others as its arguments.
  if (lines.length === 1 && /\r[^\r]/.test(lines[0] ?? '')) {
    return [{ line: 1, message: 'lines end with CR alone; save the file with LF or CRLF line ends' }]
  }
  const line = isUtf8(bytes) ? 0 : lines.findIndex((text, index) => text.includes('\ufffd') && matters(index + 1)) + 1
  return line > 0 ? [{ line, message: 'this line is not UTF-8; save the file as UTF-8' }] : []
}
