import { fitsLine, isEllipsis, splitLines, withoutNoEol } from './fit.ts'
import type { Placeholders } from './placeholders.ts'
import type { Refit } from './refit.ts'

/** Any line may be the last, so a missing final newline does not count. */
function linesOf(text: string): string[] {
  return splitLines(text).map((line) => (line.endsWith('\n') ? line : `${line}\n`))
}

/**
 * Compares the lines in any order, each as often as it stands there. `...` allows further ones. Returns undefined if
 * they fit.
 */
export function refitUnordered(text: string, template: string, placeholders: Placeholders): Refit | undefined {
  const lines = linesOf(text)
  const all = linesOf(withoutNoEol(template))
  const wanted = all.filter((line) => !isEllipsis(line))
  const pairs = pairLines(lines, wanted, placeholders)
  const found = new Set(pairs.values())
  const missing = wanted.filter((_, index) => !found.has(index))
  const extra = lines.flatMap((line, index) => (pairs.has(index) ? [] : placeholders(line))).sort()
  if (missing.length === 0 && (extra.length === 0 || all.length > wanted.length)) return undefined
  const kept = wanted.filter((_, index) => found.has(index)).join('')
  const actual = kept + extra.join('')
  return { updated: actual + all.filter(isEllipsis).join(''), actual, expected: kept + missing.join('') }
}

/** For as many lines as possible, by index, that of a line of the template which it fits and which no other has. */
function pairLines(lines: string[], wanted: string[], placeholders: Placeholders): Map<number, number> {
  const pairs = new Map<number, number>()
  const waiting = new Map<string, number[]>()
  for (const [index, line] of wanted.entries()) if (!waiting.get(line)?.push(index)) waiting.set(line, [index])
  // Equal lines can stand for one another, so nothing is lost by pairing those without wildcards first.
  const left: number[] = []
  for (const [index, line] of lines.entries()) {
    const equal = line.includes('[..]')
      ? undefined
      : (waiting.get(line)?.pop() ?? waiting.get(placeholders(line))?.pop())
    if (equal === undefined) left.push(index)
    else pairs.set(index, equal)
  }
  const free = new Set(left)
  const fits = (line: number, want: number): boolean => fitsLine(lines[line] ?? '', wanted[want] ?? '', placeholders)
  /** Finds a free line, or moves another wildcard to one to make room. */
  const place = (want: number, tried: Set<number>): boolean => {
    const take = (line: number): boolean => Boolean(pairs.set(line, want))
    for (const line of free) if (fits(line, want) && free.delete(line)) return take(line)
    for (const line of free.size > 0 ? left : []) {
      const holder = pairs.get(line)
      if (holder === undefined || tried.has(line) || wanted[holder] === wanted[want] || !fits(line, want)) continue
      if (place(holder, tried.add(line))) return take(line)
    }
    return false
  }
  for (const [line, indexes] of waiting) if (line.includes('[..]')) indexes.every((want) => place(want, new Set()))
  return pairs
}
