import {
  COMMON_HEADERS,
  didYouMean,
  type Header,
  linesOf,
  nearest,
  parseHeader,
  type Problem,
} from '@testscript/runtime'

/** A header with the lines that it takes up: one, or a whole `<<END` block. */
export interface ShHeader extends Header {
  lastLine: number
  /** The word that ends the block, if it is one. */
  delimiter?: string
}

export const EXPECTATIONS: readonly string[] = [
  'EXPECT_OUTPUT',
  'EXPECT_EXIT',
  'EXPECT_STDERR',
  'EXPECT_FORMAT',
  'EXPECT_MEANING',
]
const KNOWN = [...EXPECTATIONS, 'POSIX_REF', ...COMMON_HEADERS]

/** The start of a comment that makes a file a test, however it is mistyped after that. */
const TEST_MARK = /^[ \t]*#+[ \t]*(?:expect_|expect-(?:output|exit|stderr|format|meaning)\b|posix[_-]ref\b|xfail\b)/i
/** Enough of a file to hold any comments before its first command. */
const PREAMBLE_BYTES = 1024 * 1024

/** Whether the comments before the first command hold a test header. Nothing else may ever be run. */
export function isTest(bytes: Buffer): boolean {
  // Without its NULs and other bytes past ASCII, a UTF-16 test is seen too, and can be refused by name.
  const text = bytes.toString('latin1', 0, PREAMBLE_BYTES).replace(/[\0\x80-\xff]/g, '')
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    if (TEST_MARK.test(line)) return true
    if (!/^[ \t]*(#|$)/.test(line)) return false
  }
  return false
}

/** Finds every header. What looks like one but cannot be read is a problem, never a plain comment. */
export function scanHeaders(bytes: Buffer): { headers: ShHeader[]; problems: Problem[] } {
  const lines = linesOf(bytes).map((line) => line.replace(/\r$/, ''))
  const headers: ShHeader[] = []
  const problems: Problem[] = []
  if (lines[0]?.includes('\r'))
    problems.push({ line: 1, message: 'lines end with CR alone; save the file with LF line ends' })
  for (let line = 1; line <= lines.length; line++) {
    const text = lines[line - 1] ?? ''
    if (!text.trimStart().startsWith('#')) continue
    const delimiter = /^#\s*expect[_-]output\s*<<\s*(\S+)\s*$/i.exec(text)?.[1]
    const header = parseHeader(text, line)
    if (delimiter !== undefined) {
      const block = readBlock(lines, line, delimiter)
      if (block.closed)
        headers.push({ name: 'EXPECT_OUTPUT', typed: 'EXPECT_OUTPUT', qualifier: undefined, line, delimiter, ...block })
      else problems.push({ line, message: `this block is never closed: a line "# ${delimiter}" must end it` })
      line = block.lastLine
    } else if (header && KNOWN.includes(header.name)) headers.push({ ...header, lastLine: line })
    else {
      const message = misshapen(text)
      if (message) problems.push({ line, message })
    }
  }
  return { headers, problems }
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

/** What is wrong with a comment that was probably meant as a header. */
function misshapen(text: string): string | undefined {
  const [, lead = '', typed = '', rest = ''] = /^(\s*#+)\s*([A-Za-z][\w-]*(?: [A-Z]+(?=:|<<))?)(.*)/s.exec(text) ?? []
  const name = typed.toUpperCase().replace(/[ -]/g, '_')
  const shouted = typed === typed.toUpperCase()
  const hasColon = /^(\([^()]*\))?\s*(:|<<)/.test(rest)
  if (KNOWN.includes(name) && !typed.includes(' ') && (TEST_MARK.test(text) || (shouted && hasColon))) {
    // `# EXPECT_OUTPUT omitted: why` and `# xfail is not needed here` are remarks.
    if (/^( [a-z]+)+:/.test(rest) || (!shouted && !hasColon && name === 'XFAIL' && rest.trim() !== '')) return undefined
    if (lead !== '#') return `${name} is a header only after a single # in the first column`
    if (/^\s*<</.test(rest))
      return name === 'EXPECT_OUTPUT'
        ? 'a block starts with "# EXPECT_OUTPUT<<END"'
        : `${name} takes one line, not a block`
    return `${name} needs a colon, as in "# ${name}: …"`
  }
  const near = hasColon && (shouted || typed.includes('_')) ? nearest(name, KNOWN) : undefined
  const meant =
    TEST_MARK.test(text) || (near !== undefined && near !== 'TIER' && near[0] === name[0] && name !== 'POSIX')
  if (!meant && !(hasColon && shouted && /^EXPECT(ED|S)?(_|$)/.test(name))) return undefined
  return `unknown header ${typed}${didYouMean(name, KNOWN) || `; the expectations are ${EXPECTATIONS.join(', ')}`}`
}
