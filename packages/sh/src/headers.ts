import type { Problem } from '@testscript/runtime/errors'
import { type Header, linesOf, parseHeader, textProblems } from '@testscript/runtime/format'
import { findMistake, isStreamHeader, KNOWN_HEADERS, type Mistake, PREAMBLE_HEADERS, TEST_HEADERS } from './mistakes.ts'

/** A header with the lines that it takes up: one, or a whole `<<END` block. */
export interface ShHeader extends Header {
  lastLine: number
  /** The word that ends the block, if it is one. */
  delimiter?: string
}

/** Enough of a file to hold any comments before its first command. */
const PREAMBLE_BYTES = 1024 * 1024

/** Reads one line: a header (of a block, only its start), a mistake, or nothing of ours. */
function readLine(text: string, line: number): ShHeader | Mistake | undefined {
  const [, typed = '', word] = /^#\s*([\w-]+)\s*<<\s*(\S+)\s*$/.exec(text) ?? []
  const delimiter = isStreamHeader(typed.toUpperCase().replaceAll('-', '_')) ? word : undefined
  const header = parseHeader(delimiter === undefined ? text : `# ${typed}:`, line)
  const isKnown = header && (KNOWN_HEADERS.includes(header.name) || header.typed === 'INPUTS')
  return isKnown ? { ...header, lastLine: line, delimiter } : findMistake(text)
}

function readPreambleLine(text: string, line: number): ShHeader | undefined {
  const header = parseHeader(text, line)
  return header && PREAMBLE_HEADERS.includes(header.typed) ? { ...header, lastLine: line } : undefined
}

/** Whether the comments before the first command hold a test header, however mistyped. Nothing else may ever be run. */
export function isTest(bytes: Buffer): boolean {
  // Without its NULs and other bytes past ASCII, a UTF-16 test is seen too, and can be refused by name.
  const preamble = bytes.toString('latin1', 0, PREAMBLE_BYTES).replace(/[\0\x80-\xff]/g, '')
  for (const [text] of preamble.matchAll(/[^\r\n]+/g)) {
    if (!/^[ \t]*(#|$)/.test(text)) return false
    const found = readLine(text, 0)
    if (found && ('message' in found ? found.marksTest : TEST_HEADERS.includes(found.name))) return true
  }
  return false
}

/** Finds every header. What looks like one but cannot be read is a problem, never a plain comment. */
export function scanHeaders(bytes: Buffer): { headers: ShHeader[]; problems: Problem[] } {
  const lines = linesOf(bytes).map((line) => line.replace(/\r$/, ''))
  const headers: ShHeader[] = []
  const problems: Problem[] = []
  let isPreamble = true
  for (let line = 1; line <= lines.length; line++) {
    const text = lines[line - 1] ?? ''
    isPreamble &&= /^[ \t]*(#|$)/.test(text)
    const found = (isPreamble && readPreambleLine(text, line)) || readLine(text, line)
    if (!found) continue
    if ('message' in found) problems.push({ line, message: found.message })
    else if (found.delimiter === undefined) headers.push(found)
    else {
      const { closed, ...block } = readBlock(lines, line, found.delimiter)
      if (closed) headers.push({ ...found, ...block })
      else problems.push({ line, message: `this block is never closed: a line "# ${found.delimiter}" must end it` })
      line = block.lastLine
    }
  }
  const isExpectation = (at: number): boolean =>
    headers.some(({ name, line, lastLine }) => name.startsWith('EXPECT_') && line <= at && at <= lastLine)
  return { headers, problems: [...textProblems(bytes, lines, isExpectation), ...problems] }
}

function readBlock(
  lines: string[],
  line: number,
  delimiter: string,
): { value: string; lastLine: number; closed: boolean } {
  const body: string[] = []
  for (let index = line; lines[index]?.startsWith('#'); index++) {
    const text = (lines[index] ?? '').replace(/^# ?/, '')
    if (text.trimEnd() === delimiter) return { value: body.join('\n'), lastLine: index + 1, closed: true }
    body.push(text)
  }
  return { value: '', lastLine: line + body.length, closed: false }
}

/** `set -e` goes at the top of a file by habit, where it hides the headers below it. */
export function whyNotTest(bytes: Buffer): Problem | undefined {
  const lines = bytes.toString('latin1', 0, PREAMBLE_BYTES).split('\n')
  const isOption = (text: string): boolean => /^(set|shopt) +[-+]/.test(text)
  if (!isTest(Buffer.from(lines.filter((text) => !isOption(text)).join('\n'), 'latin1'))) return undefined
  const message = 'this file is not run, since this command comes before its test headers; move it below them'
  return { line: lines.findIndex(isOption) + 1, message, warning: true }
}
