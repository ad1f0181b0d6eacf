import { isUtf8 } from 'node:buffer'
import { fitsTemplate, type Placeholders, refitTemplate } from '@testscript/checks'
import { messageOf, ScriptError } from '@testscript/runtime/errors'

/** Strings and numbers both become strings, tagged `s` or `n`, so that no digit is lost to floating point. */
type Json = null | boolean | string | Json[] | { [key: string]: Json }

interface Side {
  name: string
  bytes: Buffer
}

export interface JsonDifference {
  /** One line for each place that differs. */
  summary: string
  /** The actual value with sorted keys, and with each wildcard of the expected one that still fits. */
  actual: string
  expected: string
}

interface Rules {
  /** Objects may have further keys. */
  subset?: boolean
  placeholders: Placeholders
}

const MOST_PLACES = 10
const ANY_VALUE = 's[..]'

/** Returns undefined if the actual value fits the expected one. */
export function compareJson(actualSide: Side, expectedSide: Side, rules: Rules): JsonDifference | undefined {
  const actual = parse(actualSide)
  // An empty section is there for update mode to fill.
  const expected = expectedSide.bytes.toString().trim() === '' ? undefined : parse(expectedSide)
  const places: string[] = []
  const refitted = refit(actual, expected, '$', { ...rules, places })
  if (places.length === 0) return undefined
  const summary = places.map((place, index) => (index < MOST_PLACES ? `  ${place}` : '  and more')).join('\n')
  const show = (value: Json | undefined): string => (value === undefined ? '' : `${print(value, '')}\n`)
  return { summary, actual: show(refitted), expected: show(expected) }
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

function isString(value: Json | undefined): value is string {
  return typeof value === 'string' && value.startsWith('s')
}

function fitsScalar(actual: Json, expected: Json | undefined, { placeholders }: Rules): boolean {
  if (actual === expected || expected === ANY_VALUE) return true
  if (isNumber(actual) && isNumber(expected))
    return canonicalNumber(actual.slice(1)) === canonicalNumber(expected.slice(1))
  // With a blank in front, a string of three dots is only that.
  return (
    isString(actual) && isString(expected) && fitsTemplate(` ${actual.slice(1)}`, ` ${expected.slice(1)}`, placeholders)
  )
}

function refitString(actual: string, expected: Json | undefined, placeholders: Placeholders): string {
  const old = isString(expected) ? ` ${expected.slice(1)}\n` : ''
  return `s${refitTemplate(` ${actual.slice(1)}\n`, old, placeholders).updated.slice(1, -1)}`
}

/** The expected value, changed only where the actual one does not fit it. Those places are added to `places`. */
function refit(
  actual: Json | undefined,
  expected: Json | undefined,
  path: string,
  rules: Rules & { places: string[] },
): Json | undefined {
  const { places, placeholders } = rules
  if (actual !== undefined && fitsScalar(actual, expected, rules)) return expected
  const isAlike = isContainer(actual) && isContainer(expected) && Array.isArray(actual) === Array.isArray(expected)
  if (!isAlike && places.length <= MOST_PLACES)
    places.push(`${path}: expected ${brief(expected)}, got ${brief(actual)}`)
  if (isString(actual)) return refitString(actual, expected, placeholders)
  if (!isContainer(actual)) return actual

  const isArray = Array.isArray(actual)
  const wanted = new Map(Object.entries(isAlike ? expected : {}))
  const keyOf = (key: string): string => (isArray || wanted.has(key) ? key : `s${placeholders(key.slice(1))}`)
  const given = new Map(Object.entries(actual).map(([key, value]) => [keyOf(key), value]))
  const keys = rules.subset && isAlike && !isArray ? wanted.keys() : new Set([...wanted.keys(), ...given.keys()])
  // What lies in a value that differs as a whole is no further difference.
  const inner = isAlike ? rules : { ...rules, places: [] }
  const members = [...keys].flatMap((key) => {
    const name = key.slice(1)
    const step = isArray ? `[${key}]` : /^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`
    const value = refit(given.get(key), wanted.get(key), path + step, inner)
    return value === undefined ? [] : [[key, value] as const]
  })
  return isArray ? members.map(([, value]) => value) : Object.fromEntries(members)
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
