import { isUtf8 } from 'node:buffer'
import { messageOf, ScriptError } from '@testscript/runtime'

/** Strings and numbers both become strings, tagged `s` or `n`, so that no digit is lost to floating point. */
type Json = null | boolean | string | Json[] | { [key: string]: Json }

interface Side {
  name: string
  bytes: Buffer
}

export interface JsonDifference {
  /** One line for each place that differs. */
  summary: string
  /** Laid out alike, with sorted keys. */
  actual: string
  expected: string
}

const MOST_PLACES = 10

/** Nothing if the two are equal. */
export function compareJson(actualSide: Side, expectedSide: Side): JsonDifference | undefined {
  const [actual, expected] = [parse(actualSide), parse(expectedSide)]
  const places: string[] = []
  findDifferences(actual, expected, '$', places)
  if (places.length === 0) return undefined
  const summary = places.map((place, index) => (index < MOST_PLACES ? `  ${place}` : '  and more')).join('\n')
  return { summary, actual: `${print(actual, '')}\n`, expected: `${print(expected, '')}\n` }
}

function parse({ name, bytes }: Side): Json {
  const text = new TextDecoder().decode(bytes)
  try {
    if (!isUtf8(bytes)) throw new Error('it is not UTF-8')
    JSON.parse(text)
  } catch (error) {
    throw new ScriptError('failed', `${name} is not JSON: ${messageOf(error)}`)
  }
  let inString = false
  const tagged = text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token !== '"') return inString ? token : `"n${token}"`
    inString = !inString
    return inString ? '"s' : token
  })
  return JSON.parse(tagged) as Json
}

/** The same for every way of writing one number: `1.50`, `15e-1`. */
function canonicalNumber(written: string): string {
  const [, sign, whole = '', fraction = '', exponent = '0'] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(written) ?? []
  const digits = (whole + fraction).replace(/^0+/, '')
  const significant = digits.replace(/(?<!0)0+$/, '')
  const scale = BigInt(exponent) + BigInt(digits.length - significant.length - fraction.length)
  return significant === '' ? '0' : `${sign}${significant}e${scale}`
}

function isContainer(value: Json | undefined): value is Json[] | Record<string, Json> {
  return typeof value === 'object' && value !== null
}

function isNumber(value: Json | undefined): value is string {
  return typeof value === 'string' && value.startsWith('n')
}

function findDifferences(actual: Json | undefined, expected: Json | undefined, path: string, places: string[]): void {
  if (actual === expected || places.length > MOST_PLACES) return
  if (isNumber(actual) && isNumber(expected) && canonicalNumber(actual.slice(1)) === canonicalNumber(expected.slice(1)))
    return
  if (!isContainer(actual) || !isContainer(expected) || Array.isArray(actual) !== Array.isArray(expected)) {
    places.push(`${path}: expected ${brief(expected)}, got ${brief(actual)}`)
    return
  }
  const [left, right] = [new Map(Object.entries(actual)), new Map(Object.entries(expected))]
  for (const key of new Set([...right.keys(), ...left.keys()])) {
    const name = key.slice(1)
    const step = Array.isArray(actual)
      ? `[${key}]`
      : /^[A-Za-z_]\w*$/.test(name)
        ? `.${name}`
        : `[${JSON.stringify(name)}]`
    findDifferences(left.get(key), right.get(key), path + step, places)
  }
}

function brief(value: Json | undefined): string {
  if (value === undefined) return 'nothing'
  if (isContainer(value)) return Array.isArray(value) ? 'an array' : 'an object'
  const text = print(value, '')
  return text.length > 80 ? `${text.slice(0, 80)}…` : text
}

function print(value: Json, indent: string): string {
  if (typeof value === 'string') return value.startsWith('n') ? value.slice(1) : JSON.stringify(value.slice(1))
  if (!isContainer(value)) return String(value)
  const inner = `${indent}  `
  const members = Array.isArray(value)
    ? value.map((item) => print(item, inner))
    : Object.entries(value)
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([key, item]) => `${print(key, '')}: ${print(item, inner)}`)
  const [open, close] = Array.isArray(value) ? '[]' : '{}'
  return members.length === 0 ? `${open}${close}` : `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`
}
