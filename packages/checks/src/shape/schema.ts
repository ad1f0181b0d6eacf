import { fileURLToPath, pathToFileURL } from 'node:url'
import { isObject } from '@testscript/ai'
import { messageOf, ScriptError } from '@testscript/runtime/errors'
import { readRegularFile } from '@testscript/runtime/files'
import { quote } from '@testscript/runtime/text'
import type { Ajv, ErrorObject, Options } from 'ajv'
import formats from 'ajv-formats'
import { readJson } from './json.ts'

/** Gives one line for each place where a value breaks the schema. */
export type Validator = (value: unknown) => string[]

const MOST_PLACES = 10

const DRAFTS: Record<string, () => Promise<new (options: Options) => Pick<Ajv, 'compileAsync'>>> = {
  'draft-07': async () => (await import('ajv')).Ajv,
  '2019-09': async () => (await import('ajv/dist/2019.js')).Ajv2019,
  '2020-12': async () => (await import('ajv/dist/2020.js')).Ajv2020,
}

/** Whatever is wrong with a schema is a mistake in the script, so neither `!` nor XFAIL covers it. `name` is the file as it was typed. */
export async function compileSchema(file: string, name: string): Promise<Validator> {
  try {
    return await compile(pathToFileURL(file).href)
  } catch (error) {
    throw new ScriptError('broken', `cannot use the schema ${name}: ${messageOf(error)}`)
  }
}

async function readSchema(url: string): Promise<{ draft: string; schema: Record<string, unknown> }> {
  if (!url.startsWith('file:')) throw new Error(`it refers to ${url}, and only files are read, never the network`)
  const parsed = await readJson(new TextDecoder().decode(readRegularFile(fileURLToPath(url))))
  if ('problem' in parsed) throw new Error(`${url.split('/').at(-1)} is not JSON: ${parsed.problem}`)
  const value = typeof parsed.value === 'boolean' ? { allOf: [parsed.value] } : parsed.value
  if (!isObject(value)) throw new Error('a schema is an object, true or false')
  // Its validator would give a promise, which looks like success.
  if (value.$async) throw new Error('$async is not supported')
  const { $schema = '2020-12', ...schema } = value
  const draft = Object.keys(DRAFTS).find((each) => typeof $schema === 'string' && $schema.includes(each))
  if (!draft) throw new Error(`$schema is ${JSON.stringify($schema)}; the drafts are ${Object.keys(DRAFTS).join(', ')}`)
  // A relative `$id` counts from the file, as a relative `$ref` then does.
  const $id = new URL(typeof schema.$id === 'string' ? schema.$id : '', url).href
  return { draft, schema: { ...schema, $id } }
}

async function compile(url: string): Promise<Validator> {
  const { draft, schema } = await readSchema(url)
  const Compiler = await (DRAFTS[draft] as (typeof DRAFTS)[string])()
  // A mistyped keyword would check nothing. Ajv's other strict rules forbid what the standard allows.
  const warn = (message: unknown): void => {
    const keyword = /unknown keyword: "(?!x-)(.*)"/.exec(String(message))?.[1]
    if (keyword) throw new Error(`unknown keyword ${quote(keyword)}; start a keyword of your own with "x-"`)
  }
  const ajv = new Compiler({
    allErrors: true,
    ownProperties: true,
    strict: false,
    strictSchema: 'log',
    // `0.07 / 0.01` is not whole in floating point.
    multipleOfPrecision: 9,
    keywords: ['$anchor'],
    logger: { log() {}, warn, error() {} },
    loadSchema: async (reference) => (await readSchema(reference)).schema,
  })
  formats(ajv as Ajv)
  const validate = await ajv.compileAsync(schema)
  return (value) => {
    const errors = validate(value) ? [] : (validate.errors ?? [])
    const more = errors.length > MOST_PLACES ? [`and ${errors.length - MOST_PLACES} more`] : []
    return [...errors.slice(0, MOST_PLACES).map(describe), ...more]
  }
}

function describe({ instancePath, message, params }: ErrorObject): string {
  const detail: unknown =
    params.additionalProperty ?? params.unevaluatedProperty ?? params.allowedValues ?? params.allowedValue
  const place = instancePath === '' ? 'the value' : quote(instancePath).slice(1, -1)
  return `${place} ${message}${detail === undefined ? '' : `: ${JSON.stringify(detail)}`}`
}
