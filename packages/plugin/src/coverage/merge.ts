import type { FileData } from '@testscript/programs'
import type { FileHits } from '@testscript/runtime/case'

type Range = FileData['statementMap'][string]
type Position = Range['start']

/** As much of Istanbul's map as is used here. */
export interface CoverageMap {
  data: Record<string, { data: FileData } | undefined>
  filter: (isKept: (file: string) => boolean) => void
  addFileCoverage: (data: FileData) => void
}

/**
 * Adds the counts of `ours` to the entries that `target` already has. The two come from different compilations of a
 * file, so Istanbul's own merge, which wants ranges to be equal, would list many statements twice.
 */
export function addCounts(target: FileData, ours: FileData): void {
  for (const [to, from] of pair(target.statementMap, ours.statementMap, (range) => range)) {
    target.s[to] = (target.s[to] ?? 0) + (ours.s[from] ?? 0)
  }
  for (const [to, from] of pair(target.fnMap, ours.fnMap, ({ loc }) => loc)) {
    target.f[to] = (target.f[to] ?? 0) + (ours.f[from] ?? 0)
  }
  for (const type of new Set(Object.values(target.branchMap).map((branch) => branch.type))) {
    const ofType = ({ branchMap }: FileData): FileData['branchMap'] =>
      Object.fromEntries(Object.entries(branchMap).filter(([, branch]) => branch.type === type))
    for (const [to, from] of pair(ofType(target), ofType(ours), ({ loc }) => loc)) {
      const [wanted = [], found = []] = [target.branchMap[to]?.locations, ours.branchMap[from]?.locations]
      // An ignore hint takes an arm out of the provider's list.
      const sameArm = (index: number): number =>
        wanted.length === found.length ? index : found.findIndex(({ start }) => isAt(start, wanted[index]?.start))
      target.b[to] = (target.b[to] ?? []).map((count, index) => count + (ours.b[from]?.[sameArm(index)] ?? 0))
    }
  }
}

function isAt(a: Position, b: Position | undefined): boolean {
  return a.line === b?.line && a.column === b.column
}

function compare(a: Position, b: Position): number {
  // A column at the end of its line is infinite, or null once it has been through JSON.
  return a.line - b.line || (a.column ?? Infinity) - (b.column ?? Infinity) || 0
}

/** Pairs the keys of entries that start at one place, then the rest in order within each line, then those that overlap. */
function pair<T>(
  targets: Record<string, T>,
  ours: Record<string, T>,
  rangeOf: (entry: T) => Range,
): [string, string][] {
  const listed = (entries: Record<string, T>) =>
    new Set(
      Object.entries(entries)
        .map(([key, entry]) => ({ key, ...rangeOf(entry) }))
        .sort((a, b) => compare(a.start, b.start) || compare(b.end, a.end)),
    )
  const [wanted, free] = [listed(targets), listed(ours)]
  const pairs: [string, string][] = []
  for (const placeOf of [({ line, column }: Position) => `${line}:${column}`, ({ line }: Position) => `${line}`]) {
    const atPlace = new Map<string, (Range & { key: string })[]>()
    for (const each of free) {
      if (!atPlace.get(placeOf(each.start))?.push(each)) atPlace.set(placeOf(each.start), [each])
    }
    for (const each of wanted) {
      const match = atPlace.get(placeOf(each.start))?.shift()
      if (!match) continue
      pairs.push([each.key, match.key])
      wanted.delete(each)
      free.delete(match)
    }
  }
  // The bundler may make one assignment of several declarations. It starts at the first name, not at each value.
  const all = wanted.size > 0 ? [...listed(ours)] : []
  const paired = new Set(pairs.map(([, from]) => from))
  for (const { key, start } of wanted) {
    const around = all.findLast((each) => compare(each.start, start) <= 0 && compare(start, each.end) <= 0)
    if (around && (!paired.has(around.key) || around.start.line === start.line)) pairs.push([key, around.key])
  }
  return pairs
}

export function addHits(total: FileHits, { lines, functions, branches }: FileHits): void {
  for (const [line, count] of Object.entries(lines))
    total.lines[Number(line)] = (total.lines[Number(line)] ?? 0) + count
  const sum = <T extends { count: number }>(added: T[], before: T[] | undefined): T[] =>
    added.map((each, index) => ({ ...each, count: each.count + (before?.[index]?.count ?? 0) }))
  if (functions) total.functions = sum(functions, total.functions)
  if (branches)
    total.branches = branches.map((each, index) => ({ ...each, arms: sum(each.arms, total.branches?.[index]?.arms) }))
}

/** A record with one statement for each line that counts. Functions and branches are placed by their lines too. */
export function fromHits(file: string, text: string, { lines, functions = [], branches = [] }: FileHits): FileData {
  const texts = text.split(/\r?\n/)
  const rangeOf = (line: number): Range => {
    const content = texts[line - 1] ?? ''
    return { start: { line, column: Math.max(content.search(/\S/), 0) }, end: { line, column: content.length } }
  }
  const byIndex = <T, U>(list: T[], convert: (entry: T) => U): Record<string, U> =>
    Object.fromEntries(list.map((entry, index) => [index, convert(entry)]))
  return {
    path: file,
    statementMap: byIndex(Object.keys(lines), (line) => rangeOf(Number(line))),
    s: byIndex(Object.values(lines), (count) => count),
    fnMap: byIndex(functions, ({ name, line }) => ({ name, line, decl: rangeOf(line), loc: rangeOf(line) })),
    f: byIndex(functions, ({ count }) => count),
    branchMap: byIndex(branches, ({ type, line, arms }) => {
      return { type, line, loc: rangeOf(line), locations: arms.map((arm) => rangeOf(arm.line)) }
    }),
    b: byIndex(branches, ({ arms }) => arms.map(({ count }) => count)),
  }
}
