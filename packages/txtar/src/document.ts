import {
  type CaseInfo,
  type CommonHeaders,
  highestTier,
  linesOf,
  parseHeader,
  type Problem,
  readCommonHeaders,
  type Source,
  type Tier,
} from '@testscript/runtime'
import { parseArchive, scriptName, type Section } from './archive.ts'
import type { Dialect } from './dialects/dialect.ts'
import { expandToken, readCall, splitConditions, type Word } from './line.ts'

/** A script file, as far as it can be understood without running it. */
export interface Document {
  lines: string[]
  sections: Section[]
  headers: CommonHeaders
  /** These fail the script before its first line. */
  problems: Problem[]
  info: CaseInfo
}

export function parseDocument(source: Source, dialect: Dialect): Document {
  const { script, sections } = parseArchive(source.bytes, dialect)
  const lines = linesOf(script)
  const headers = readCommonHeaders(lines.flatMap((line, index) => parseHeader(line, index + 1) ?? []))
  const problems = [...headers.problems]
  for (const { only, line } of headers.xfail) {
    if (only !== undefined) problems.push({ line, message: `XFAIL(${only}) names a shell, which only .sh tests have` })
  }
  // As one long line, such a file would be a comment, or one command with all the others as its arguments.
  if (lines.length <= 2 && /\r[^\r]/.test(lines[0] ?? '') && !lines[1]) {
    problems.push({ line: 1, message: 'lines end with CR alone; save the file with LF or CRLF line ends' })
  }
  if (lines.every((line) => /^[ \t\r]*(#|$)/.test(line)))
    problems.push({ line: 0, message: 'the script has no command' })
  const name = headers.description ?? scriptName(source.path)
  const tier = headers.tier ?? highestTier(lines.map((line) => tierOf(line, dialect)))
  return { lines, sections, headers, problems, info: { name, line: 1, tier } }
}

/** The words of a line as they were typed, with no variable expanded. */
export function literalWords(line: string, dialect: Dialect): Word[] {
  return dialect.tokenize(line).map((token) => expandToken(token, (text) => text))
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
