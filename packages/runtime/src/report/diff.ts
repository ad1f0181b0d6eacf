import { structuredPatch } from 'diff'
import { characterStart, decodeVisibly, showControls } from './excerpt.ts'

/** Only this much of each side, from just before the first difference, is compared. That keeps the time linear. */
const WINDOW_BYTES = 64 * 1024
const WINDOW_LINES = 400
/** Of lines in a row that were all removed, or all added. */
const LONGEST_RUN = 30
const MOST_LINES = 120
const MOST_COLUMNS = 240
const CONTEXT = 3

export interface Difference {
  /** Lines of a unified diff, from expected to actual, with trailing blanks and CRs made visible. */
  lines: string[]
  /** Names a difference that is hard to see. */
  note: string | undefined
  /** The two sides for an editor's own diff view: whole, unless they are huge. */
  expected: string
  actual: string
}

export function describeDifference(expectedSide: Buffer | string, actualSide: Buffer | string): Difference {
  const [left, right] = [expectedSide, actualSide].map((side) => (typeof side === 'string' ? Buffer.from(side) : side))
  const sides = [left, right] as [Buffer, Buffer]
  const small = sides.every((side) => side.length <= WINDOW_BYTES)
  const start = small ? 0 : windowStart(...sides)
  const [expected = '', actual = ''] = sides.map((side) =>
    decodeVisibly(side.subarray(start, characterStart(side, start + WINDOW_BYTES))),
  )
  const isCut = sides.some((side) => side.length > start + WINDOW_BYTES)
  const { lines, isWhole } = diffLines(expected, actual, countLines(sides[0].subarray(0, start)), isCut)
  const shown = lines.slice(0, MOST_LINES)
  if (lines.length > MOST_LINES || !isWhole) {
    shown.push(`(the rest is left out: ${sides[0].length} bytes were expected and ${sides[1].length} came)`)
  }
  return { lines: shown, note: subtleDifference(...sides), expected, actual }
}

function diffLines(
  expected: string,
  actual: string,
  skipped: number,
  isCut: boolean,
): { lines: string[]; isWhole: boolean } {
  const [left = [], right = []] = [expected, actual].map((text) => text.split(/(?<=\n)/))
  const first = left.findIndex((line, index) => line !== right[index])
  const from = Math.max(0, (first < 0 ? left.length : first) - CONTEXT)
  const [before = '', after = ''] = [left, right].map((lines) => lines.slice(from, from + WINDOW_LINES).join(''))
  const column = firstDifference(Buffer.from(left[first] ?? ''), Buffer.from(right[first] ?? ''))
  const offset = skipped + from
  const isWhole = !isCut && Math.max(left.length, right.length) <= from + WINDOW_LINES
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: CONTEXT })
  // The last hunk of a window may only show that the two sides were cut at different places.
  const lines = (isWhole || hunks.length === 1 ? hunks : hunks.slice(0, -1)).flatMap((hunk) => [
    `@@ -${hunk.oldStart + offset},${hunk.oldLines} +${hunk.newStart + offset},${hunk.newLines} @@`,
    ...shortenRuns(hunk.lines.map((line) => showLine(line, column))),
  ])
  return { lines, isWhole }
}

/** Otherwise a long run of removed lines would leave no room for what came in their place. */
function shortenRuns(lines: string[]): string[] {
  let length = 0
  return lines.flatMap((line, index) => {
    length = line[0] === lines[index - 1]?.[0] ? length + 1 : 1
    if (length <= LONGEST_RUN) return line
    return line[0] === lines[index + 1]?.[0] ? [] : `(and ${length - LONGEST_RUN} more)`
  })
}

function showLine(line: string, column: number): string {
  if (line.startsWith('\\')) return line
  let text = line.slice(1)
  if (text.length > MOST_COLUMNS) {
    const start = column > MOST_COLUMNS / 2 && column < text.length ? column - MOST_COLUMNS / 2 : 0
    const end = start + MOST_COLUMNS
    text = `${start > 0 ? '…' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`
  }
  const marked = text.replace(/[ \t]+(?=\r?$)/, (blanks) => blanks.replaceAll(' ', '·').replaceAll('\t', '→'))
  return `${line[0]} ${showControls(marked.replaceAll('\r', '␍').replaceAll('\u00a0', '⍽'))}`
}

function firstDifference(left: Buffer, right: Buffer): number {
  const length = Math.min(left.length, right.length)
  let offset = 0
  while (offset < length && left[offset] === right[offset]) offset++
  return offset
}

/** A few lines before the first difference or, in a very long line, a little before it. */
function windowStart(left: Buffer, right: Buffer): number {
  const difference = firstDifference(left, right)
  const earliest = Math.max(0, difference - 2000)
  const lineStart = earliest === 0 ? 0 : left.subarray(0, difference).indexOf(10, earliest) + 1
  return lineStart > 0 ? lineStart : characterStart(left, earliest)
}

function countLines(bytes: Buffer): number {
  let count = 0
  for (let at = bytes.indexOf(10); at >= 0; at = bytes.indexOf(10, at + 1)) count++
  return count
}

function subtleDifference(left: Buffer, right: Buffer): string | undefined {
  const equalWithout = (drop: (bytes: Buffer, at: number) => boolean): boolean => {
    for (let a = 0, b = 0; ; a++, b++) {
      while (a < left.length && drop(left, a)) a++
      while (b < right.length && drop(right, b)) b++
      if (left[a] !== right[b]) return false
      if (a >= left.length) return true
    }
  }
  if (equalWithout((bytes, at) => bytes[at] === 13 && bytes[at + 1] === 10)) {
    return 'only line ends differ: CRLF on one side, LF on the other'
  }
  if (equalWithout((bytes, at) => at === bytes.length - 1 && bytes[at] === 10)) return 'only the final newline differs'
  return undefined
}
