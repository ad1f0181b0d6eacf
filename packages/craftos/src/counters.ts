import type { FileHits } from '@testscript/runtime/case'
import type { FunctionDeclaration, IfStatement, Node } from 'luaparse'
import { lineOf, parseLua, rangeOf, walk } from './syntax.ts'

const COUNTERS = '__testscript_hits'

export interface InstrumentedCode {
  /** A chunk that takes the table of counters and returns the program. Every line is where it was. */
  counted: string
  /** What the values of the counters mean. */
  hitsOf: (counts: number[]) => Required<FileHits>
}

/**
 * Counts the first statement of each line, each function, and each arm of an `if`. Returns undefined if the code does
 * not parse.
 */
export function addCounters(code: string): InstrumentedCode | undefined {
  const { chunk } = parseLua(code)
  if (!chunk) return undefined
  const insertions: { offset: number; text: string }[] = []
  const countAt = (offset: number, keyword = ''): number => {
    const counter = `${COUNTERS}[${insertions.length + 1}]`
    return insertions.push({ offset, text: ` ${keyword} ${counter}=${counter}+1;` })
  }
  const countBlock = ([first]: Node[], end: number): number => countAt(first ? rangeOf(first)[0] : end)
  const endKeywordOf = (node: Node): number => rangeOf(node)[1] - 'end'.length

  const countArms = (node: IfStatement): { line: number; counter: number }[] => {
    const arms = node.clauses.map((clause, index) => {
      const next = node.clauses[index + 1]
      return { line: lineOf(clause), counter: countBlock(clause.body, next ? rangeOf(next)[0] : endKeywordOf(node)) }
    })
    const hasElse = node.clauses.at(-1)?.type === 'ElseClause'
    return hasElse ? arms : [...arms, { line: lineOf(node), counter: countAt(endKeywordOf(node), 'else') }]
  }

  const lineStarts = new Map<number, number>()
  const functions: { name: string; line: number; counter: number }[] = []
  const branches: { line: number; arms: ReturnType<typeof countArms> }[] = []
  walk(chunk, true, (node) => {
    if (node.type === 'IfStatement') branches.push({ line: lineOf(node), arms: countArms(node) })
    if (node.type === 'FunctionDeclaration') {
      const counter = countBlock(node.body, endKeywordOf(node))
      functions.push({
        name: nameOf(node.identifier) ?? `(anonymous_${functions.length})`,
        line: lineOf(node),
        counter,
      })
    }
    const statements: Node[] = 'body' in node ? node.body : []
    for (const statement of statements.filter(({ type }) => type !== 'LabelStatement')) {
      const [start] = rangeOf(statement)
      lineStarts.set(lineOf(statement), Math.min(start, lineStarts.get(lineOf(statement)) ?? start))
    }
    return true
  })
  const lines = [...lineStarts].map(([line, offset]) => ({ line, counter: countAt(offset) }))

  const places = insertions.toSorted((a, b) => a.offset - b.offset)
  const pieces = places.map(({ offset, text }, index) => code.slice(places[index - 1]?.offset ?? 0, offset) + text)
  const body = pieces.join('') + code.slice(places.at(-1)?.offset ?? 0)
  return {
    counted: `local ${COUNTERS}=...;return function(...) ${body}\nend`,
    hitsOf: (counts) => {
      const read = ({ line, counter }: { line: number; counter: number }) => ({ line, count: counts[counter] ?? 0 })
      return {
        lines: Object.fromEntries(lines.map(read).map(({ line, count }) => [line, count])),
        functions: functions.map((each) => ({ name: each.name, ...read(each) })),
        branches: branches.map(({ line, arms }) => ({ type: 'if', line, arms: arms.map(read) })),
      }
    },
  }
}

function nameOf(node: FunctionDeclaration['identifier']): string | undefined {
  return node?.type === 'MemberExpression' ? node.identifier.name : node?.name
}
