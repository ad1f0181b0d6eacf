import { diffArrays } from 'diff'

// A template is text in which `[..]` stands for any text within a line, and a line of `...` for any lines.

/** Past this many changed lines, the lines are not paired up. It keeps the time linear. */
const MOST_EDITS = 1000
/** Past this many characters, a text that does not fit is only shown beside its template. */
const LONGEST_REFIT = 4 * 1024 * 1024
const MOST_COMPARISONS = 1_000_000

/** Lines keep their LF, so that a missing final one is a difference. */
function splitLines(text: string): string[] {
  return text === '' ? [] : text.split(/(?<=\n)/)
}

function lineStarts(text: string): Uint32Array {
  const next = (at: number): number => text.indexOf('\n', at) + 1 || text.length
  let count = 0
  for (let at = 0; at < text.length; at = next(at)) count++
  const starts = new Uint32Array(count)
  for (let index = 1; index < count; index++) starts[index] = next(starts[index - 1] ?? 0)
  return starts
}

function isEllipsis(line: string): boolean {
  return line === '...\n' || line === '...' || line === '...\r\n'
}

/**
 * Whether a sequence of `length` items consists of `parts` in order, with anything between them. Taking the earliest
 * place for each part is always right, so nothing is ever tried twice.
 */
function fitsParts<Part extends { length: number }>(
  length: number,
  parts: Part[],
  fitsAt: (part: Part, at: number) => boolean,
): boolean {
  const [first, last] = [parts[0] as Part, parts.at(-1) as Part]
  if (parts.length === 1) return first.length === length && fitsAt(first, 0)
  const end = length - last.length
  if (first.length > end || !fitsAt(first, 0) || !fitsAt(last, end)) return false
  let at = first.length
  for (const part of parts.slice(1, -1)) {
    while (at + part.length <= end && !fitsAt(part, at)) at++
    at += part.length
    if (at > end) return false
  }
  return true
}

function fitsLine(line: string, template: string): boolean {
  if (!template.includes('[..]')) return line === template
  if (line.endsWith('\n') !== template.endsWith('\n')) return false
  return fitsParts(line.length, template.split('[..]'), (part, at) => line.startsWith(part, at))
}

export function fitsTemplate(text: string, template: string): boolean {
  // A hundred megabytes may be fifty million lines, so only their offsets are kept.
  const starts = lineStarts(text)
  const lineAt = (index: number): string => text.slice(starts[index], starts[index + 1])
  const blocks: string[][] = [[]]
  for (const line of splitLines(template)) {
    if (isEllipsis(line)) blocks.push([])
    else blocks.at(-1)?.push(line)
  }
  return fitsParts(starts.length, blocks, (block, at) =>
    block.every((line, index) => fitsLine(lineAt(at + index), line)),
  )
}

/**
 * For text that does not fit: `updated` is a template that it does fit, with every wildcard that can stay, and
 * `filledIn` is the old template with those wildcards replaced by what they stand for, to show in a diff.
 */
export function refitTemplate(text: string, template: string): { updated: string; filledIn: string } {
  if (text.length > LONGEST_REFIT) return { updated: text, filledIn: template }
  const [lines, old] = [splitLines(text), splitLines(template)]
  const result = { updated: '', filledIn: '' }
  let [oldAt, at] = [0, 0]
  for (const [oldIndex, index] of [...pairLines(lines, old), [old.length, lines.length] as const]) {
    const gap = refitGap(lines.slice(at, index), old.slice(oldAt, oldIndex))
    result.updated += gap.updated + (old[oldIndex] ?? '')
    result.filledIn += gap.filledIn + (lines[index] ?? '')
    ;[oldAt, at] = [oldIndex + 1, index + 1]
  }
  return result
}

/** The indexes of template lines, each with that of a line that fits it, in order. */
function pairLines(lines: string[], template: string[]): (readonly [number, number])[] {
  const left = template.flatMap((line, index) => (isEllipsis(line) ? [] : { line, index }))
  // Lines that fit nothing cannot be paired, and `...` may stand for very many of them.
  const literals = new Set(template)
  const wild = [...literals].filter((line) => line.includes('[..]'))
  const mayFit = (line: string): boolean =>
    lines.length * wild.length > MOST_COMPARISONS || wild.some((each) => fitsLine(line, each))
  const right = lines.flatMap((line, index) => (literals.has(line) || mayFit(line) ? { line, index } : []))
  return commonItems(left, right, (a, b) => fitsLine(b.line, a.line)).map(([a, b]) => [a.index, b.index] as const)
}

/** The most pairs that are alike and in the same order on both sides. */
function commonItems<T>(left: T[], right: T[], comparator: (a: T, b: T) => boolean): [T, T][] {
  const pairs: [T, T][] = []
  let [a, b] = [0, 0]
  for (const { added, removed, count } of diffArrays(left, right, { comparator, maxEditLength: MOST_EDITS }) ?? []) {
    for (let step = 0; step < count && !added && !removed; step++)
      pairs.push([left[a + step] as T, right[b + step] as T])
    if (!added) a += count
    if (!removed) b += count
  }
  return pairs
}

/** The new text of a changed line, with each `[..]` of the old one whose neighbours on both sides are still there. */
function refitLine(line: string, old: string | undefined): string {
  if (!old?.includes('[..]')) return line
  const split = (text: string): { word: string; index: number }[] =>
    ['', ...(text.match(/\[\.\.\]|\d+|[A-Za-z\x80-\xff]+|[^]/g) ?? [])].map((word, index) => ({ word, index }))
  const [words, oldWords] = [split(line), split(old)]
  const literal = oldWords.filter(({ word }) => word !== '[..]')
  const pairs = commonItems(literal, words, (a, b) => a.word === b.word)
  // A line that has little left in common is a different line.
  if (pairs.length * 3 < literal.length * 2 || pairs.length <= 2) return line
  const texts = words.map(({ word }) => word)
  for (const [at, [oldAfter, after]] of pairs.entries()) {
    const [oldBefore, before] = pairs[at - 1] ?? []
    if (!before || oldBefore?.index !== oldAfter.index - 2 || oldWords[oldAfter.index - 1]?.word !== '[..]') continue
    texts.fill('', before.index + 1, after.index)
    texts[after.index] = `[..]${after.word}`
  }
  const refitted = texts.join('')
  return fitsLine(line, refitted) ? refitted : line
}

function refitLines(lines: string[], old: string[]): string[] {
  return lines.length === old.length ? lines.map((line, index) => refitLine(line, old[index])) : lines
}

/** A changed line beside `...` is replaced by its new text, not swallowed: that would quietly weaken the check. */
function refitGap(lines: string[], old: string[]): { updated: string; filledIn: string } {
  const first = old.findIndex(isEllipsis)
  if (first < 0) return { updated: refitLines(lines, old).join(''), filledIn: old.join('') }
  const last = old.findLastIndex(isEllipsis)
  // There is no telling which line stands for one that lay between two `...`, so all are kept.
  if (old.slice(first, last).some((line) => !isEllipsis(line)))
    return { updated: lines.join(''), filledIn: old.join('') }
  const head = lines.slice(0, first)
  const tail = lines.slice(Math.max(head.length, lines.length - (old.length - last - 1)))
  const middle = lines.slice(head.length, lines.length - tail.length)
  return {
    updated: [...refitLines(head, old.slice(0, first)), '...\n', ...refitLines(tail, old.slice(last + 1))].join(''),
    filledIn: [...old.slice(0, first), ...middle, ...old.slice(last + 1)].join(''),
  }
}
