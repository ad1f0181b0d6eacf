import type { FileHits, HitsByFile } from '@testscript/runtime/case'
import { readRegularFile } from '@testscript/runtime/files'
import { asBytes } from '@testscript/runtime/format'
import type { LuaValue } from './bytes.ts'
import { addCounters, type InstrumentedCode } from './counters.ts'
import { luaFilesIn, type Mount, toGuest } from './mounts.ts'
import type { Hit } from './records.ts'

/** The mounted Lua files that are not tests, with counters. */
export class Coverage {
  /** What lua/host/coverage.lua takes. */
  readonly table: Record<string, LuaValue[]> = Object.create(null) as Record<string, LuaValue[]>
  readonly #files: { file: string; hitsOf: InstrumentedCode['hitsOf'] }[] = []

  constructor(mounts: Mount[]) {
    for (const file of luaFilesIn(mounts)) {
      const guest = toGuest(mounts, file) ?? file
      if (/^\/(tests|spec)\/|_spec\.lua$/.test(guest)) continue
      const code = readRegularFile(file).toString('latin1')
      const result = addCounters(code)
      if (!result) continue
      const id = this.#files.push({ file, hitsOf: result.hitsOf }) - 1
      const sameText = (this.table[code.replace(/[\r\n]/g, '')] ??= [])
      sameText.push({ id, chunk: asBytes(`@${guest}`), counted: result.counted })
    }
  }

  /** The files that `hits` name. With `whole`, also the files and lines that never ran. */
  report(hits: Hit[], whole: boolean): HitsByFile {
    const counts = new Map<number, number[]>(whole ? this.#files.map((_, id) => [id, []]) : [])
    for (const [id, counter, count] of hits) {
      const ofFile = counts.get(id) ?? []
      ofFile[counter] = (ofFile[counter] ?? 0) + count
      counts.set(id, ofFile)
    }
    const entries = this.#files.flatMap(({ file, hitsOf }, id): [string, FileHits][] => {
      const ofFile = counts.get(id)
      if (!ofFile) return []
      const found = hitsOf(ofFile)
      const lines = Object.entries(found.lines).filter(([, count]) => whole || count > 0)
      return [[file, { ...found, lines: Object.fromEntries(lines) }]]
    })
    return Object.fromEntries(entries)
  }
}
