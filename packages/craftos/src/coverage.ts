import { type LineHits, readRegularFile } from '@testscript/runtime'
import type { Node } from 'luaparse'
import { type LuaValue, toBytes } from './bytes.ts'
import { luaFilesIn, type Mount, toGuest } from './mounts.ts'
import type { Hit } from './records.ts'
import { lineOf, parseLua, walk } from './syntax.ts'

const COUNTERS = '__testscript_hits'

/**
 * Puts a counter before the first statement of each line, and leaves every line where it was. The result is a chunk
 * that takes the table of counters and returns the program. Nothing if the code does not parse.
 */
export function addCounters(code: string): { counted: string; lines: number[] } | undefined {
  const { chunk } = parseLua(code)
  if (!chunk) return undefined
  const offsets = new Map<number, number>()
  walk(chunk, true, (node) => {
    const statements: Node[] = 'body' in node ? node.body : []
    for (const statement of statements.filter(({ type }) => type !== 'LabelStatement')) {
      const [start] = Reflect.get(statement, 'range') as [number, number]
      offsets.set(lineOf(statement), Math.min(start, offsets.get(lineOf(statement)) ?? start))
    }
    return true
  })
  const places = [...offsets].sort(([a], [b]) => a - b)
  const pieces = places.map(([line, offset], index) => {
    const counter = `${COUNTERS}[${line}]`
    return `${code.slice(places[index - 1]?.[1] ?? 0, offset)} ${counter}=${counter}+1;`
  })
  const body = pieces.join('') + code.slice(places.at(-1)?.[1] ?? 0)
  return { counted: `local ${COUNTERS}=...;return function(...) ${body}\nend`, lines: places.map(([line]) => line) }
}

/** The mounted Lua files that are not tests, with counters. */
export class Coverage {
  /** What lua/host/coverage.lua takes. */
  readonly table: Record<string, LuaValue[]> = Object.create(null) as Record<string, LuaValue[]>
  readonly #files: { file: string; lines: number[] }[] = []

  constructor(mounts: Mount[]) {
    for (const file of luaFilesIn(mounts)) {
      const guest = toGuest(mounts, file) ?? file
      if (/^\/(tests|spec)\/|_spec\.lua$/.test(guest)) continue
      const code = readRegularFile(file).toString('latin1')
      const result = addCounters(code)
      if (!result) continue
      const id = this.#files.push({ file, lines: result.lines }) - 1
      const sameText = (this.table[code.replace(/[\r\n]/g, '')] ??= [])
      sameText.push({ id, chunk: toBytes(`@${guest}`), counted: result.counted })
    }
  }

  /** Every line that could run, at 0. */
  baseline(): LineHits {
    return Object.fromEntries(
      this.#files.map(({ file, lines }) => [file, Object.fromEntries(lines.map((line) => [line, 0]))]),
    )
  }

  add(total: LineHits, hits: Hit[]): void {
    for (const [id, line, count] of hits) {
      const lines = (total[this.#files[id]?.file ?? ''] ??= {})
      lines[line] = (lines[line] ?? 0) + count
    }
  }
}
