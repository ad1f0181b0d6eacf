import { inspect } from 'node:util'
import { didYouMean } from '@testscript/runtime'
import * as v from 'valibot'
import type { Options } from './types.ts'

const text = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'))
const flag = v.boolean('true or false')
const list = v.array(text, 'a list of strings')
const texts = v.lazy((input) => (Array.isArray(input) ? list : text))
const time = v.pipe(v.number('a number of milliseconds'), v.minValue(0, 'a number of milliseconds, or 0 for no limit'))

function isObject(input: unknown): input is object {
  return typeof input === 'object' && input !== null && !Array.isArray(input)
}

/** An object in which every key is optional, and an unknown one is an error that suggests the nearest. */
function shape(entries: v.ObjectEntries, description = 'an object'): v.GenericSchema {
  const optional = Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)]))
  const known = Object.keys(entries)
  const unknownKey = (issue: v.BaseIssue<unknown>): string =>
    didYouMean(String(issue.input), known) || `; the options are ${known.join(', ')}`
  return v.pipe(
    v.custom<v.InferInput<v.StrictObjectSchema<typeof optional, undefined>>>(isObject, description),
    v.strictObject(optional, unknownKey),
  )
}

function map(key: v.GenericSchema<string>, value: v.GenericSchema): v.GenericSchema {
  return v.pipe(v.custom<Record<string, unknown>>(isObject, 'an object'), v.record(key, value))
}

function requiring(key: string, schema: v.GenericSchema): v.GenericSchema {
  return v.pipe(
    schema,
    v.check((input) => !isObject(input) || Reflect.get(input, key) !== undefined, `an object with "${key}"`),
  )
}

function format(entries: v.ObjectEntries): v.GenericSchema {
  const options = shape({ include: texts, exclude: texts, timeout: time, ...entries }, 'false, true or an object')
  return v.lazy((input) => (typeof input === 'boolean' ? flag : options))
}

function oneOf(...values: string[]): v.GenericSchema {
  return v.picklist(
    values,
    (issue) => values.map((value) => `'${value}'`).join(' or ') + didYouMean(String(issue.input), values),
  )
}

const program = requiring(
  'entry',
  shape({ entry: text, nodeArgs: list, bundle: flag }, 'a path or { entry, nodeArgs, bundle }'),
)
const judgeCommand = requiring(
  'command',
  shape(
    { command: v.pipe(list, v.nonEmpty('a program and its arguments')), model: text },
    "'claude', { command, model } or false",
  ),
)

const schema = shape({
  bin: map(
    v.pipe(v.string(), v.regex(/^(?!\.\.?$)[^/\0]+$/, 'named by a plain file name')),
    v.lazy((input) => (typeof input === 'string' ? text : program)),
  ),
  env: map(v.pipe(v.string(), v.regex(/^[^=\0]+$/, 'named without "="')), v.string('a string')),
  conditions: map(text, v.boolean('true or false; for a function, use the setup module')),
  setup: v.string('the path of a module, since functions cannot cross into a worker'),
  keepWork: flag,
  inputs: v.array(
    v.pipe(v.string('a path or a glob'), v.regex(/^!?[^!]/, 'a path or a glob')),
    'a list of paths or globs',
  ),
  txtar: format({
    dialect: oneOf('go', 'rs'),
    requireExplicitExec: flag,
    requireUniqueNames: flag,
    continueOnError: flag,
  }),
  sh: format({
    shell: v.lazy((input) => (Array.isArray(input) ? v.pipe(list, v.nonEmpty('at least one shell')) : text)),
    strictHeaders: flag,
  }),
  craftos: format({
    executable: text,
    mounts: v.lazy((input) => (Array.isArray(input) ? list : map(text, text))),
    packagePath: texts,
    watchdog: time,
  }),
  judge: v.lazy((input) => (typeof input === 'string' ? oneOf('claude') : input === false ? flag : judgeCommand)),
  rejudge: flag,
})

/** A mistake in how the product was set up or called. Its stack would only show our own code, so it has none. */
export class UsageError extends Error {
  override name = 'UsageError'

  constructor(message: string) {
    super(`vitest-testscript: ${message}`)
    this.stack = `${this.name}: ${this.message}`
  }
}

/** Throws an error that names each unknown or ill-typed option. */
export function validateOptions(options: unknown): asserts options is Options {
  const problems = (v.safeParse(schema, options).issues ?? []).map((issue) => {
    const name = issue.path?.map(({ key }) => String(key)).join('.')
    if (issue.type === 'strict_object') return `unknown option "${name}"${issue.message}`
    const [wanted, ...hint] = issue.message.split(';')
    return [
      `${name ? `option "${name}"` : 'the options'} must be ${wanted}, not ${inspect(issue.input, { depth: 0 })}`,
      ...hint,
    ].join(';')
  })
  if (problems.length > 0) throw new UsageError(problems.join('\n'))
}
