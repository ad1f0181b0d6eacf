import path from 'node:path'
import type { Problem } from '@testscript/runtime/errors'
import {
  type CaseInfo,
  type CommonHeaders,
  highestTier,
  readCommonHeaders,
  type Source,
} from '@testscript/runtime/format'
import { namesModelTool } from '@testscript/runtime/script'
import { scanHeaders, type ShHeader } from './headers.ts'
import { EXPECTATIONS, isStreamHeader, PREAMBLE_HEADERS } from './mistakes.ts'
import { isWellShaped } from './references.ts'
import { readMeaning, whyNoShape } from './tiers.ts'

/** An annotated `.sh` file. */
export interface ShDocument {
  source: Source
  headers: ShHeader[]
  common: CommonHeaders
  /** Any of these fails the test without running it. */
  problems: Problem[]
  /** Whether the `ai-*` tools may call a model. */
  callsModel: boolean
  info: CaseInfo
}

export function findHeader({ headers }: Pick<ShDocument, 'headers'>, name: string): ShHeader | undefined {
  return headers.find((header) => header.name === name)
}

export function parseShDocument(source: Source, strictHeaders: boolean): ShDocument {
  const { headers, problems } = scanHeaders(source.bytes)
  const common = readCommonHeaders(headers)
  const reference = findHeader({ headers }, 'POSIX_REF')
  problems.push(...common.problems, ...checkValues(headers), ...checkStderr(headers))
  if (strictHeaders) problems.push(...checkStrictly(reference, common))
  const tiers = headers.map(({ name }) =>
    name === 'EXPECT_MEANING' ? 'semantic' : name === 'EXPECT_FORMAT' ? 'format' : 'basic',
  )
  const runsTool = namesModelTool(source.bytes.toString('latin1').replace(/^[ \t]*#.*/gm, ''))
  const info = {
    name: common.description ?? path.basename(source.path),
    line: 1,
    tier: common.tier ?? (runsTool ? 'semantic' : highestTier(tiers)),
    reference: reference?.value.trim(),
  }
  const callsModel = runsTool || info.tier === 'semantic'
  return { source, headers, common, problems: problems.sort((a, b) => a.line - b.line), callsModel, info }
}

/** Several of these may be given, if they differ. */
const REPEATABLE = ['EXPECT_MEANING', 'EXPECT_STDERR', 'SKIP']

function checkValues(headers: ShHeader[]): Problem[] {
  const seen = new Map<string, number>()
  return headers.flatMap((header) => {
    const { name, value, line } = header
    const key = REPEATABLE.includes(name) ? `${name}:${header.qualifier}:${value.trim()}` : name
    const first = [...EXPECTATIONS, ...PREAMBLE_HEADERS].includes(name) ? seen.get(key) : undefined
    if (!seen.has(key)) seen.set(key, line)
    const message = first === undefined ? whyInvalid(header) : `${name} is given twice; the first is on line ${first}`
    return message ? { line, message } : []
  })
}

function whyInvalid({ name, value, qualifier }: ShHeader): string | undefined {
  if (name === 'XFAIL' || name === 'SKIP') return qualifier === '' ? `${name}() names no shell` : undefined
  if (!EXPECTATIONS.includes(name) && name !== 'CWD') return undefined
  if (qualifier !== undefined) return `${name} takes nothing in parentheses; only XFAIL and SKIP can name a shell`
  if (name === 'CWD') return value.trim() === '' ? 'CWD names no directory' : undefined
  if (name === 'EXPECT_EXIT' && !(/^\d{1,3}$/.test(value.trim()) && Number(value) <= 255)) {
    return `EXPECT_EXIT must be a number from 0 to 255, not "${value.trim()}"`
  }
  if (name === 'EXPECT_FORMAT' && value.trim() !== '') return whyNoShape(value)
  if (name === 'EXPECT_MEANING' && value.trim() !== '') {
    const { claim, reference } = readMeaning(value)
    if (reference === '' || claim === '') return 'EXPECT_MEANING takes a claim, perhaps after -reference=FILE'
  }
  const demandsSilence = isStreamHeader(name) || name === 'EXPECT_STDERR'
  return !demandsSilence && value.trim() === '' ? `${name} is empty, so it would check nothing` : undefined
}

function checkStderr(headers: ShHeader[]): Problem[] {
  const all = headers.filter(({ name }) => name === 'EXPECT_STDERR')
  const [empty, other] = [all.find(({ value }) => !value.trim()), all.find(({ value }) => value.trim())]
  if (!empty || !other) return []
  return [{ line: empty.line, message: `an empty EXPECT_STDERR allows no text, but line ${other.line} asks for some` }]
}

function checkStrictly(reference: ShHeader | undefined, { description }: CommonHeaders): Problem[] {
  const problems: Problem[] = []
  if (description === undefined) problems.push({ line: 1, message: 'DESCRIPTION is missing' })
  if (!reference) problems.push({ line: 1, message: 'POSIX_REF is missing' })
  else if (!isWellShaped(reference.value.trim())) {
    const message = `POSIX_REF "${reference.value.trim()}" has none of the known shapes, such as "2.6.1 Tilde Expansion" or "4 Utilities - test"`
    problems.push({ line: reference.line, message })
  }
  return problems
}
