import { diffArrays } from 'diff'
import { fitsLine, isEllipsis, splitLines, withNoEol, withoutNoEol } from './fit.ts'
import type { Placeholders } from './placeholders.ts'

/** Past this many changed lines, the lines are not paired up. It keeps the time linear. */
const MOST_EDITS = 1000
/** Past this many characters, a text that does not fit is only shown beside its template. */
const LONGEST_REFIT = 4 * 1024 * 1024
const MOST_COMPARISONS = 1_000_000

/** For text that does not fit its template. */
export interface Refit {
  /** A template that it does fit, with every wildcard that can stay. */
  updated: string
  /** The two sides for a diff, in which lines that fit are alike. */
  actual: string
  expected: string
}

export function refitTemplate(text: string, template: string, placeholders: Placeholders): Refit {
  const actual = withNoEol(placeholders(text))
  if (text.length > LONGEST_REFIT) return { updated: actual, actual, expected: template }
  const [raw, old] = [splitLines(text), splitLines(withoutNoEol(template))]
  const lines = raw.map((line) => placeholders(line))
  let [updated, expected] = ['', '']
  let [oldAt, at] = [0, 0]
  for (const [oldIndex, index] of [...pairLines(raw, old, placeholders), [old.length, lines.length] as const]) {
    const gap = refitGap(lines.slice(at, index), old.slice(oldAt, oldIndex))
    updated += gap.updated + (old[oldIndex] ?? '')
    expected += gap.filledIn + (lines[index] ?? '')
    ;[oldAt, at] = [oldIndex + 1, index + 1]
  }
  return { updated: withNoEol(updated), actual, expected: withNoEol(expected) }
}

/** The indexes of template lines, each with that of a line that fits it, in order. */
function pairLines(lines: string[], template: string[], placeholders: Placeholders): (readonly [number, number])[] {
  const left = template.flatMap((line, index) => (isEllipsis(line) ? [] : { line, index }))
  // Lines that fit nothing cannot be paired, and `...` may stand for very many of them.
  const literals = new Set(template)
  const wild = [...literals].filter((line) => line.includes('[..]'))
  const mayFit = (line: string): boolean =>
    lines.length * wild.length > MOST_COMPARISONS || wild.some((each) => fitsLine(line, each, placeholders))
  const right = lines.flatMap((line, index) =>
    literals.has(line) || literals.has(placeholders(line)) || mayFit(line) ? { line, index } : [],
  )
  return commonItems(left, right, (a, b) => fitsLine(b.line, a.line, placeholders)).map(
    ([a, b]) => [a.index, b.index] as const,
  )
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
  return fitsLine(line, refitted, (text) => text) ? refitted : line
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

/** For two texts that should have been alike: the first line that differs, with `[..]` for the part that does. */
export function suggestWildcard(one: string, other: string): string | undefined {
  const others = splitLines(other)
  const lines = splitLines(one)
  const index = lines.findIndex((line, at) => line !== others[at])
  const [left = [], right] = [lines[index], others[index]].map(
    (line) => line?.trimEnd().match(/[\d.]*\d|\w+|[^]/gu) ?? undefined,
  )
  if (!right || lines.length !== others.length) return undefined
  const isAlike = (at: number): boolean => left.at(at) === right.at(at)
  const shortest = Math.min(left.length, right.length)
  let [start, end] = [0, 0]
  while (start < shortest && isAlike(start)) start++
  while (start + end < shortest && isAlike(-1 - end)) end++
  return `${left.slice(0, start).join('')}[..]${left.slice(left.length - end).join('')}`
}
