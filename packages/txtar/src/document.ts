import type { Problem } from '@testscript/runtime/errors'
import {
  type CaseInfo,
  type CommonHeaders,
  highestTier,
  linesOf,
  parseHeader,
  readCommonHeaders,
  type Source,
  textProblems,
  type Tier,
} from '@testscript/runtime/format'
import { namesModelTool } from '@testscript/runtime/script'
import { lineCounter, parseArchive, scriptName, type Section } from './archive.ts'
import type { Dialect } from './dialects/dialect.ts'
import { allIncludes } from './includes.ts'
import { literalWords, readCall, splitConditions } from './line.ts'

/** A script file, as far as it can be understood without running it. */
export interface Document {
  source: Source
  lines: string[]
  /** What it includes, directly or not, by path. A file that cannot be read has no document. */
  included: Map<string, Document | undefined>
  sections: Section[]
  headers: CommonHeaders
  /** These fail the script before its first line. */
  problems: Problem[]
  /** Whether the `ai-*` tools may call a model. */
  callsModel: boolean
  info: CaseInfo
}

/** With `root`, which an `include` line may name, the files that it includes are read too, and count for its tier. */
export function parseDocument(source: Source, dialect: Dialect, root?: string): Document {
  const sources = root === undefined ? [] : [...allIncludes(source, dialect, root)]
  const included = new Map(sources.map(([file, each]) => [file, each && parseDocument(each, dialect)]))
  const parts = [...included.values()].filter((each) => each !== undefined)
  const { script, sections } = parseArchive(source.bytes, dialect)
  const lines = linesOf(script)
  const headers = readCommonHeaders(lines.flatMap((line, index) => parseHeader(line, index + 1) ?? []))
  const problems = [...headers.problems]
  for (const { only, line } of headers.xfail) {
    if (only !== undefined) problems.push({ line, message: `XFAIL(${only}) names a shell, which only .sh tests have` })
  }
  problems.push(...textProblems(script, lines, (line) => hasCommand(lines[line - 1] ?? '')))
  if (!lines.some(hasCommand)) problems.push({ line: 0, message: 'the script has no command' })
  const name = headers.description ?? scriptName(source.path)
  const runsTool = lines.some((line) => runsModelTool(line, dialect)) || sections.some(isProgramWithModelTool)
  const tier =
    headers.tier ??
    (runsTool
      ? 'semantic'
      : highestTier([...lines.map((line) => tierOf(line, dialect)), ...parts.map(({ info }) => info.tier)]))
  return {
    source,
    lines,
    included,
    sections,
    headers,
    problems,
    callsModel: runsTool || tier === 'semantic' || parts.some((each) => each.callsModel),
    info: { name, line: 1, tier },
  }
}

export function hasCommand(line: string): boolean {
  return !/^[ \t\r]*(#|$)/.test(line)
}

/** Names a line that only just fails to be a marker, so that its section is missing and the one before too long. */
export function nearMarker({ bytes }: Source, sections: Section[]): Problem | undefined {
  const markers = new Set(sections.map(({ markerStart }) => markerStart))
  const hits = [' -- \n', ' -- \r\n', ' --\t', ' --  '].map((ending) => bytes.indexOf(ending)).filter((at) => at >= 0)
  const start = hits
    .map((at) => bytes.lastIndexOf(10, at) + 1)
    .find((at) => !markers.has(at) && /^-- .* --[ \t]+\r?\n/.test(bytes.toString('latin1', at, at + 500)))
  if (start === undefined) return undefined
  const line = lineCounter(bytes)(start)
  return { line, message: `line ${line} is not a section marker, since it ends with a blank`, warning: true }
}

/**
 * Every line that may be a semantic check. That is all of them, since a variable may name the command. The lines of
 * included files are numbered on from the script's own. Only the words count, so spacing and comments are free to change.
 */
export function listChecks({ lines, included }: Document, dialect: Dialect): [line: number, text: string][] {
  return [lines, ...[...included.values()].map((each) => each?.lines ?? [])].flat().map((line, index) => {
    try {
      const words = literalWords(line, dialect).map(({ text }) => (/\s/.test(text) ? `'${text}'` : text))
      return [index + 1, words.join(' ')]
    } catch {
      return [index + 1, line]
    }
  })
}

/** Whether a line runs an `ai-*` tool. A tool's name in a pattern, or as the name of a file, does not count. */
function runsModelTool(line: string, dialect: Dialect): boolean {
  if (!namesModelTool(line)) return false
  try {
    const { name, args } = readCall(splitConditions(literalWords(line, dialect)).rest)
    const builtin = dialect.commands.get(name.text)
    return (!builtin || builtin.startsProgram === true) && [name, ...args].some(({ text }) => namesModelTool(text))
  } catch {
    return false
  }
}

function isProgramWithModelTool({ name, data }: Section): boolean {
  return (name.endsWith('.sh') || data.toString('latin1', 0, 2) === '#!') && namesModelTool(data.toString('latin1'))
}

function tierOf(line: string, dialect: Dialect): Tier {
  try {
    const { rest } = splitConditions(literalWords(line, dialect))
    return (rest.length > 0 && dialect.commands.get(readCall(rest).name.text)?.tier) || 'basic'
  } catch {
    // The line fails if it is reached.
    return 'basic'
  }
}
