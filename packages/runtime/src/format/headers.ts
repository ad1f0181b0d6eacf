import type { Problem } from '../errors.ts'
import { didYouMean } from '../report/suggest.ts'
import { parseDuration } from '../time/duration.ts'

/** In rising order. */
export const TIERS = ['basic', 'format', 'semantic'] as const
export type Tier = (typeof TIERS)[number]

/** A comment of the shape `# NAME: value` or `# NAME(qualifier): value`. */
export interface Header {
  /** In upper case, whatever was typed. */
  name: string
  /** The name as it was typed. */
  typed: string
  qualifier: string | undefined
  value: string
  line: number
}

/** An `XFAIL` or `SKIP` header. */
export interface Directive {
  reason: string
  line: number
  /** What `XFAIL(x)` limits it to. */
  only: string | undefined
}

/** The headers that all formats share. */
export interface CommonHeaders {
  description?: string
  timeout?: number
  tier?: Tier
  /** The globs of its `INPUTS` headers. */
  inputs?: string[]
  xfail: Directive[]
  problems: Problem[]
}

export const COMMON_HEADERS: readonly string[] = ['DESCRIPTION', 'XFAIL', 'TIMEOUT', 'TIER']

/** Reads one line as a header, forgiving case, spacing and a CR. One blank after the colon is not part of the value. */
export function parseHeader(text: string, line: number): Header | undefined {
  const match = /^#\s*([A-Za-z][\w-]*)(?:\(([^()]*)\))?\s*:[^\S\r]?(.*?)\r?$/s.exec(text)
  if (!match) return undefined
  const [, typed = '', qualifier, value = ''] = match
  return { name: typed.toUpperCase().replaceAll('-', '_'), typed, qualifier: qualifier?.trim(), value, line }
}

export function readCommonHeaders(headers: Header[]): CommonHeaders {
  const found: CommonHeaders = { xfail: [], problems: [] }
  const seen = new Map<string, number>()
  for (const header of headers) {
    if (header.typed === 'INPUTS') readInputs(header, found)
    if (!COMMON_HEADERS.includes(header.name) || isProse(header)) continue
    const key = header.qualifier === undefined ? header.name : `${header.name}(${header.qualifier})`
    const first = seen.get(key)
    const problem = first === undefined ? apply(header, found) : `${key} is given twice; the first is on line ${first}`
    if (problem) found.problems.push({ line: header.line, message: problem })
    if (first === undefined) seen.set(key, header.line)
  }
  return found
}

/** It is not among `COMMON_HEADERS`, whose near misses are reported, since `# Input:` is a common remark. */
function readInputs({ value }: Header, found: CommonHeaders): void {
  const globs = value.match(/'[^']+'|\S+/g)?.map((word) => word.replace(/^'(.+)'$/, '$1'))
  if (globs) found.inputs = [...(found.inputs ?? []), ...(value.trim() === 'none' ? [] : globs)]
}

/** `# Timeout: the server must give up` is a remark in somebody's suite, where `# timeout: 5s` is a header. */
function isProse({ name, typed, value }: Header): boolean {
  if (typed === name) return false
  if (name === 'TIMEOUT') return !/^\s*[\d.]+\s*[a-z]*\s*$/i.test(value)
  return name === 'TIER' && !/^\s*[a-z]+\s*$/i.test(value)
}

/** Returns what is wrong with the header, if anything. */
function apply({ name, qualifier, line, value: raw }: Header, found: CommonHeaders): string | undefined {
  const value = raw.trim()
  if (name === 'XFAIL') found.xfail.push({ reason: value || 'no reason given', line, only: qualifier })
  else if (qualifier !== undefined) return `${name} takes nothing in parentheses`
  else if (name === 'DESCRIPTION') found.description = value || undefined
  else if (name === 'TIMEOUT') {
    found.timeout = parseDuration(value)
    if (found.timeout === undefined) return `TIMEOUT needs a number with a unit, such as 500ms or 60s, not "${value}"`
  } else {
    found.tier = TIERS.find((tier) => tier === value.toLowerCase())
    if (!found.tier) return `TIER must be basic, format or semantic, not "${value}"${didYouMean(value, TIERS)}`
  }
  return undefined
}

export function highestTier(tiers: Tier[]): Tier {
  return TIERS.findLast((tier) => tiers.includes(tier)) ?? 'basic'
}
