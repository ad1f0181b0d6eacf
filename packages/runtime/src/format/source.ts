import { isUtf8 } from 'node:buffer'
import { type Problem, ScriptError, toScriptError } from '../errors.ts'
import { readRegularFile } from '../files.ts'

/** A script file as it was read. */
export interface Source {
  /** Absolute. */
  path: string
  bytes: Buffer
}

export function readSource(path: string): Source {
  try {
    const bytes = readRegularFile(path)
    // With no byte-order mark, one of the two bytes of its first character is zero.
    if (/^(fffe|feff|00|..00)/.test(bytes.toString('hex', 0, 2)))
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

/** Whether every line ends with CRLF, as Git checks a file out on Windows. Where only some do, that may be the point. */
export function isCrlf(bytes: Buffer): boolean {
  let at = bytes.indexOf(10)
  if (at < 0) return false
  while (at >= 0 && bytes[at - 1] === 13) at = bytes.indexOf(10, at + 1)
  return at < 0
}

/** Changes bytes with string methods. Latin-1 maps each byte to one character and back. */
export function editBytes(bytes: Buffer, edit: (text: string) => string): Buffer {
  return Buffer.from(edit(bytes.toString('latin1')), 'latin1')
}

/** The UTF-8 bytes of a text, with one character for each byte, as `editBytes` sees them. */
export function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1')
}

export function crlfToLf(bytes: Buffer): Buffer {
  return editBytes(bytes, (text) => text.replaceAll('\r\n', '\n'))
}

/** A script's text split at LF, without a byte-order mark. Lines keep their CR. */
export function linesOf(bytes: Uint8Array): string[] {
  return new TextDecoder().decode(bytes).split('\n')
}

/** What would make `lines` of a script be misread. `matters` says whether the exact text of a line does. */
export function textProblems(bytes: Buffer, lines: string[], matters: (line: number) => boolean): Problem[] {
  // With CR alone as its line end, the file would be read as one long line: a comment, or one command with all the others as its arguments.
  if (lines.length === 1 && /\r[^\r]/.test(lines[0] ?? '')) {
    return [{ line: 1, message: 'lines end with CR alone; save the file with LF or CRLF line ends' }]
  }
  const line = isUtf8(bytes) ? 0 : lines.findIndex((text, index) => text.includes('\ufffd') && matters(index + 1)) + 1
  return line > 0 ? [{ line, message: 'this line is not UTF-8; save the file as UTF-8' }] : []
}
