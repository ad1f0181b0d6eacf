import { isUtf8 } from 'node:buffer'
import type { Scope } from '@testscript/runtime/process'
import { quote } from '@testscript/runtime/text'
import { readJson } from './json.ts'
import type { Validator } from './schema.ts'
import type { Shape, ShapeSpec } from './spec.ts'

const NAMES: Record<Shape, string> = {
  json: 'JSON',
  jsonl: 'JSON Lines',
  tsv: 'TSV',
  csv: 'CSV',
  boolean: 'a boolean',
  count: 'a count',
}

export interface ShapeCheck {
  spec: ShapeSpec
  bytes: Buffer
  /** The absolute path of the schema that the spec names. */
  resolve: (schema: string) => string
  /** A schema's `pattern` can backtrack for ever, so validating comes under this scope's deadline. */
  scope: Pick<Scope, 'compute'>
}

/** What a text that passes is, such as `JSON that fits user.json`. */
export function describeShape({ shape, schema, columns }: ShapeSpec): string {
  const width = columns === undefined ? '' : ` with ${columns} ${columns === 1 ? 'column' : 'columns'}`
  return `${NAMES[shape]}${schema === undefined ? width : ` that fits ${schema}`}`
}

/** If the text does not have the shape, says why and where. Throws if the schema cannot be used, whatever the text. */
export async function findShapeProblem({ spec, bytes, resolve, scope }: ShapeCheck): Promise<string | undefined> {
  const { schema, source } = spec
  const validator =
    schema === undefined ? undefined : await (await import('./schema.ts')).compileSchema(resolve(schema), schema)
  const found = await parse(spec, bytes)
  if (typeof found === 'string') return `${source} is not ${NAMES[spec.shape]}: ${found}`
  const places = validator ? scope.compute(() => findSchemaErrors(found, validator, spec.shape)) : []
  return places.length > 0 ? [`${source} does not fit ${schema}:`, ...places].join('\n  ') : undefined
}

/** A problem, or the JSON values that the text holds. */
async function parse({ shape, columns }: ShapeSpec, bytes: Buffer): Promise<string | unknown[]> {
  if (!isUtf8(bytes) || bytes.includes(0)) return `line ${firstBinaryLine(bytes)}: it is not UTF-8 text`
  const text = new TextDecoder().decode(bytes)
  const word = text.trim()
  if (word === '') return 'it is empty'
  if (shape === 'boolean') return /^(true|false)$/.test(word) ? [] : `${quote(word)} is neither true nor false`
  if (shape === 'count') return /^\d+$/.test(word) ? [] : `${quote(word)} is not a whole number of 0 or more`
  if (shape === 'csv' || shape === 'tsv')
    return (await import('./table.ts')).findTableProblem(text, shape, columns) ?? []
  const values: unknown[] = []
  for (const part of shape === 'json' ? [text] : text.replace(/\n$/, '').split('\n')) {
    if (part.trim() === '') return `line ${values.length + 1} is blank`
    const parsed = await readJson(part, values.length + 1)
    if ('problem' in parsed) return parsed.problem
    values.push(parsed.value)
  }
  return values
}

function firstBinaryLine(bytes: Buffer): number {
  const lines = bytes.toString('latin1').split('\n')
  return lines.findIndex((line) => line.includes('\0') || !isUtf8(Buffer.from(line, 'latin1'))) + 1
}

function findSchemaErrors(values: unknown[], validator: Validator, shape: Shape): string[] {
  for (const [index, value] of values.entries()) {
    const places = validator(value)
    if (places.length > 0) return shape === 'json' ? places : places.map((place) => `line ${index + 1}: ${place}`)
  }
  return []
}
