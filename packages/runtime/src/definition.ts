import * as v from 'valibot'
import type { Format } from './format/format.ts'
import { didYouMean } from './report/suggest.ts'

// What a format declares before it is loaded, and the schemas that it declares its options with.

/** Which files a format runs. Globs are relative to the project's root. */
export interface FileOptions {
  /**
   * Replaces the default globs, which pass over what Git ignores. It is an error if, as a whole, it matches nothing.
   */
  include?: string | string[]
  /** Files to leave out, besides `node_modules`. */
  exclude?: string | string[]
}

/** `Given` is the options as the user writes them. `Resolved` is plain data, so that it can cross into another process. */
export interface FormatDefinition<Given, Resolved> {
  /** A file with this extension is in no other format, whatever the globs say. */
  extension: string
  isOnByDefault: boolean
  /** For a format that is off by default: what to tell a user whose project has its files, when a run finds no script. */
  hintWhenOff?: string
  /** For a format whose files are tests only if they have a header. It completes "not a test, since". */
  missingHeader?: string
  /** Its scripts can start any program, and so run the project's shell files. */
  startsPrograms?: boolean
  /** The default globs of a project. */
  include: string[]
  /** The default globs of a directory that is given to the builder. */
  includeInDirectory: string[]
  /** Its options besides `include`, `exclude` and `timeout`. Each message completes "must be". */
  schema: v.ObjectEntries
  /** Fills in the defaults, and makes paths absolute. */
  resolve: (given: Given, root: string) => Resolved
  /** Imports the format, which a run with none of its files never needs. */
  create: (options: Resolved) => Promise<Format>
}

export function toList(value: string | string[] | undefined): string[] {
  return value === undefined ? [] : [value].flat()
}

export const text: v.GenericSchema<string> = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'))
export const flag: v.GenericSchema = v.boolean('true or false')
export const list: v.GenericSchema<string[]> = v.array(text, 'a list of strings')
export const texts: v.GenericSchema = v.lazy((input) => (Array.isArray(input) ? list : text))
export const time: v.GenericSchema = v.pipe(
  v.number('a number of milliseconds'),
  v.minValue(0, 'a number of milliseconds, or 0 for no limit'),
)

function isObject(input: unknown): input is object {
  return typeof input === 'object' && input !== null && !Array.isArray(input)
}

/** An object in which every key is optional. An unknown key is an error that suggests the nearest known one. */
export function shape(entries: v.ObjectEntries, description = 'an object'): v.GenericSchema {
  const optional = Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)]))
  const known = Object.keys(entries)
  const unknownKey = (issue: v.BaseIssue<unknown>): string =>
    didYouMean(String(issue.input), known) || `; the options are ${known.join(', ')}`
  return v.pipe(
    v.custom<v.InferInput<v.StrictObjectSchema<typeof optional, undefined>>>(isObject, description),
    v.strictObject(optional, unknownKey),
  )
}

export function map(key: v.GenericSchema<string>, value: v.GenericSchema): v.GenericSchema {
  return v.pipe(v.custom<Record<string, unknown>>(isObject, 'an object'), v.record(key, value))
}

export function requiring(key: string, schema: v.GenericSchema): v.GenericSchema {
  return v.pipe(
    schema,
    v.check((input) => !isObject(input) || Reflect.get(input, key) !== undefined, `an object with "${key}"`),
  )
}

export function oneOf(...values: string[]): v.GenericSchema {
  return v.picklist(
    values,
    (issue) => values.map((value) => `'${value}'`).join(' or ') + didYouMean(String(issue.input), values),
  )
}
