import fs from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { type Location, messageOf, statOf } from '@testscript/runtime'
import type { RolldownError } from 'rolldown'
import type { Built } from '../cache.ts'

type BuildError = NonNullable<Built['error']>

/** The first of the bundler's errors, without the code frame that it draws: Vitest draws its own. */
export function describeFailure(thrown: unknown): BuildError {
  const errors = (thrown as { errors?: RolldownError[] }).errors ?? []
  // Modules are read in parallel, so their errors come in any order.
  const [first] = errors.toSorted((a, b) => (a.id ?? '').localeCompare(b.id ?? ''))
  const [text = ''] = stripVTControlCharacters(first?.message ?? messageOf(thrown)).split(/\n\s*╭/)
  const file = first?.loc?.file ?? first?.id
  const frames =
    file && first?.loc && statOf(file) ? [{ file, line: first.loc.line, column: first.loc.column + 1 }] : []
  return { message: text.replace(/^\[\w+\] (Error: )?/, '').trim(), frames }
}

export function describeUnresolved({ specifier, importer }: { specifier: string; importer: string }): BuildError {
  const lines = fs.readFileSync(importer, 'utf8').split('\n')
  const frames = lines.flatMap((text, index): Location[] => {
    const column = Math.max(text.indexOf(`'${specifier}'`), text.indexOf(`"${specifier}"`)) + 1
    return column > 0 && !/^\s*(\/\/|\*)/.test(text) ? [{ file: importer, line: index + 1, column }] : []
  })
  return { message: `cannot find the module '${specifier}'`, frames: [frames[0] ?? { file: importer, line: 1 }] }
}
