import { inspect } from 'node:util'
import { flag, list, map, oneOf, requiring, shape, text, texts, time } from '@testscript/runtime/definition'
import * as v from 'valibot'
import { FORMAT_NAMES, FORMATS } from '../formats.ts'
import type { Options } from './types.ts'

function format({ schema }: { schema: v.ObjectEntries }): v.GenericSchema {
  const options = shape({ include: texts, exclude: texts, timeout: time, ...schema }, 'false, true or an object')
  return v.lazy((input) => (typeof input === 'boolean' ? flag : options))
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

const namedPrograms = map(
  v.pipe(v.string(), v.regex(/^(?!\.\.?$)[^/\0]+$/, 'named by a plain file name')),
  v.lazy((input) => (typeof input === 'string' ? text : program)),
)
const folder = v.pipe(text, v.regex(/(?<!\.[cm]?[jt]sx?)$/, 'an object, which gives the program a name, or a folder'))
const programs = v.lazy((input) => (typeof input === 'string' ? folder : namedPrograms))

const schema = shape({
  bin: v.lazy((input) => (Array.isArray(input) ? v.array(programs) : programs)),
  env: map(v.pipe(v.string(), v.regex(/^[^=\0]+$/, 'named without "="')), v.string('a string')),
  conditions: map(text, v.boolean('true or false; for a function, use the setup module')),
  setup: v.string('the path of a module, since functions cannot cross into a worker'),
  inputs: v.array(
    v.pipe(v.string('a path or a glob'), v.regex(/^!?[^!]/, 'a path or a glob')),
    'a list of paths or globs',
  ),
  keepWork: flag,
  ...Object.fromEntries(FORMAT_NAMES.map((name) => [name, format(FORMATS[name])])),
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
