import { ScriptError } from '@testscript/runtime/errors'
import { didYouMean, quote } from '@testscript/runtime/text'

const SHAPES = ['json', 'jsonl', 'tsv', 'csv', 'boolean', 'count'] as const
export type Shape = (typeof SHAPES)[number]

export const SHAPE_USAGE: string = `${SHAPES.join('|')} [-schema=FILE] [-columns=N] [source]`

/** What a `format` line or an `EXPECT_FORMAT` header asks for. */
export interface ShapeSpec {
  shape: Shape
  schema?: string
  columns?: number
  source: string
}

function refuse(message: string): never {
  throw new ScriptError('broken', message)
}

/** Throws if the words can never work. */
export function readShapeSpec(words: string[]): ShapeSpec {
  const flags = new Map<string, string>()
  for (const word of words.filter((each) => each.startsWith('-'))) {
    const [, name = '', value = ''] = /^--?(schema|columns)=(.+)$/s.exec(word) ?? []
    if (!name) refuse(`${quote(word)} is not an option; there are -schema=FILE and -columns=N`)
    if (flags.has(name)) refuse(`-${name} is given twice`)
    flags.set(name, value)
  }
  const [name = '', source = 'stdout', ...extra] = words.filter((each) => !each.startsWith('-'))
  const shape =
    SHAPES.find((each) => each === name.toLowerCase()) ??
    refuse(`unknown format ${quote(name)}${didYouMean(name, SHAPES) || `; the formats are ${SHAPES.join(', ')}`}`)
  if (extra.length > 0) refuse(`too many arguments; they are ${SHAPE_USAGE}`)
  const [schema, columns] = [flags.get('schema'), flags.get('columns')]
  if (schema !== undefined && shape !== 'json' && shape !== 'jsonl') refuse('-schema goes only with json and jsonl')
  if (columns === undefined) return { shape, schema, source }
  if (shape !== 'csv' && shape !== 'tsv') refuse('-columns goes only with csv and tsv')
  if (!/^0*[1-9]\d*$/.test(columns)) refuse(`-columns needs a whole number of at least 1, not ${quote(columns)}`)
  return { shape, columns: Number(columns), source }
}
